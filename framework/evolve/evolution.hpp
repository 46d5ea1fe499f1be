#pragma once

#include <memory>
#include <string>
#include <vector>

#include "evolve/moran/invasion.hpp"
#include "evolve/moran/moran.hpp"
#include "evolve/mutants.hpp"
#include "evolve/type_payoffs.hpp"
#include "model/spec.hpp"
#include "run/results.hpp"

namespace tourney::host {

/// The spec with an `evolve` section in every tournament. Throws SpecError if it cannot evolve.
Spec with_evolution(Spec spec);

/// How the population plays under rare mutation in one state or, without a name, in all rounds.
/// The payoff and cooperation are per round there, and NaN where they mean nothing.
struct StateFigures {
  std::string state;
  double share = 0;
  double payoff = 0;
  double cooperation = 0;
};

/// The population dynamics of one tournament. Results that its process lacks are left empty.
struct Evolved {
  std::shared_ptr<const std::vector<Entrant>> entrants;
  /// Of the entrants that were not disqualified.
  std::shared_ptr<const Types> types;
  /// [type]
  std::vector<std::string> names;
  /// Its `population` and `network` are by type.
  Evolution settings;
  TypePayoffs payoffs;
  /// The standard error of a payoff that would be small enough for the selection.
  double precision = 0;
  /// The most repetitions that entrants with `from` allow.
  std::uint64_t recorded_repetitions = UINT64_MAX;
  Fixations fixations;
  RareMutation rare;
  Abundance abundance;
  Residents residents;
  /// For each state of the game, and then for all rounds. It needs a game with states, and every
  /// payoff from the solver.
  std::vector<StateFigures> stationary_states;

  /// Whether any payoff was sampled.
  [[nodiscard]] bool sampled() const;
  /// Those whom a type meets in a column of the payoffs, as pairings.csv would name them.
  [[nodiscard]] std::string opponents(std::size_t type, std::size_t column) const;
};

/// `results` are those of the plan's matches. The seed is the tournament's. Throws SpecError if
/// a linear fitness would be negative.
Evolved evolve(Pool& pool, const PayoffPlan& plan, const Results& results, std::size_t tournament,
               Simulation simulation);

}  // namespace tourney::host
