#pragma once

#include <cstdint>
#include <vector>

#include "model/spec.hpp"
#include "solver/exact.hpp"
#include "tally/figures.hpp"
#include "tally/tallies.hpp"

namespace tourney::host {

/// How a player without a state table (a learner) did against one whose best response is known.
struct Regret {
  Pairing pairing;
  /// The learner's.
  std::uint32_t seat = 0;
  double optimum = 0;
  Estimate payoff;
  Estimate final_payoff;
};

/// The spec with only the pairings that give a regret, and nothing recorded.
Spec regret_matches(Spec spec, const std::vector<Exact>& exact);

/// From one tournament of that spec, and its tallies.
std::vector<Regret> regrets(const Tournament& played, const Tallies& tallies, const Exact& exact);

}  // namespace tourney::host
