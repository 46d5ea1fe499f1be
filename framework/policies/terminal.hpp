#pragma once

#include <cstdio>
#include <string>

#include "output/listing.hpp"
#include "policies/side_summary.hpp"

namespace tourney::host {

/// The first learners' summaries, for the terminal.
class PolicyListings {
 public:
  /// Keeps a reference to the spec.
  explicit PolicyListings(const Spec& spec);

  void add(std::size_t tournament, const std::string& player, const std::string& opponent,
           const SideSummary& side);
  void print(std::FILE* out) const;

 private:
  /// Whether every game has a profit gain, which is then shown in place of the payoff.
  bool by_gain_;
  Listing frozen_;
  Listing forced_;
  Listing incomplete_;
  std::size_t forced_sides_ = 0;
};

}  // namespace tourney::host
