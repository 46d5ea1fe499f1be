#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "solver/exact.hpp"
#include "tally/figures.hpp"
#include "tally/tallies.hpp"

namespace tourney::analysis {

/// How a player without a table did against one whose best response is known.
struct Regret {
  spec::Seating seating;
  /// The learner's.
  std::uint32_t seat = 0;
  double optimum = 0;
  match::Estimate payoff;
  match::Estimate final_payoff;
};

/// The spec with those pairings alone, and nothing recorded.
spec::Spec regret_matches(spec::Spec spec, const std::vector<Exact>& exact);

/// From one tournament of that spec, and its tallies.
std::vector<Regret> regrets(const spec::Tournament& played, const run::Tallies& tallies,
                            const Exact& exact);

}  // namespace tourney::analysis
