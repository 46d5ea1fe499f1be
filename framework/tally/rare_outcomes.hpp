#pragma once

#include <cstdint>
#include <span>

/// A sample's own variance is too small when it holds few or no cases of a rare outcome. This
/// works out what to add. docs/reference/results.md gives the method and its measured coverage.
namespace tourney::host {

/// A figure that is a mean over two or more matches with chance.
struct SampledMean {
  double matches = 0;
  /// The squared standard error, from the spread between the matches.
  double variance = 0;
  /// How far from the mean the figure of one match could be.
  double reach = 0;
};

/// A way in which some of the matches differed from the rest.
struct Departure {
  /// The effective number of such matches, in which small departures count for less.
  double matches = 0;
  /// What it would add to the sample's variance on its own.
  double variance = 0;
};

/// The variance to add to the sample's. It is 0 if the figure varies, and only through departures
/// that at least half of the matches made.
double rare_allowance(const SampledMean& sample, std::span<const Departure> departures);

struct Estimate;

/// The share of some matches in which a thing happened, with its error. It is exact unless the
/// thing is left to `chance`. The figure is the share over `parts`, as when seats divide a win.
Estimate share_of_matches(double share, std::uint64_t matches, bool chance, int parts = 1);

}  // namespace tourney::host
