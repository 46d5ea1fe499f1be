#pragma once

#include <vector>

#include "model/game.hpp"
#include "tally/figures.hpp"

namespace tourney::host {

/// What one entrant earned in each repetition of a pairing.
struct Scores {
  struct Repetition {
    double payoff = 0;
    double rounds = 0;
  };
  std::vector<Repetition> repetitions;
  /// Its payoff per round, over them all.
  double mean = 0;
};

/// Between payoffs in this range, differences up to this size come from rounding alone.
double rounding_error(PayoffRange range);

/// A's mean less B's, where repetitions with the same number had the same random numbers. With a
/// precision target one may have more repetitions than the other.
Estimate paired_difference(const Scores& a, const Scores& b, PayoffRange range);

}  // namespace tourney::host
