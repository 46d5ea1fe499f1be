#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "model/game.hpp"
#include "model/population/network.hpp"

namespace tourney::host {

/// `evolve.mutants`: new types of the one entrant, which arrive one at a time.
struct Mutants {
  /// One of the strategy's real parameters, by its index, and the ends between which it is drawn.
  struct Range {
    std::uint32_t parameter = 0;
    double low = 0;
    double high = 0;
  };
  /// In each run.
  std::uint64_t count = 0;
  std::vector<Range> ranges;
  /// Whether draws follow the arcsine distribution, which favours both ends, and not the uniform.
  bool u_shaped = false;
};

/// The `evolve` section.
struct Evolution {
  enum class Process { moran, replicator, imitation };
  /// The first two are the Moran process's, and the others are imitation's.
  enum class Update { birth_death, death_birth, pairwise, best_neighbour };
  /// exp(selection * payoff), or 1 - selection + selection * payoff.
  enum class Fitness { exponential, linear };

  Process process = Process::moran;
  Update update = Update::birth_death;
  Fitness fitness = Fitness::exponential;
  double selection = 1;
  /// The chance that an offspring is of another type than its parent.
  double mutation = 0;
  /// How many of each entrant there are at the start.
  std::vector<std::uint64_t> population;
  /// [seat][entrant]: the same, if the spec gives each seat a population of its own. An entrant
  /// that it does not name there is no type of that population.
  std::vector<std::vector<std::optional<std::uint64_t>>> by_seat;
  Network network;
  std::optional<Mutants> mutants;
  /// For imitation on a graph: whether all members choose together, whether each also plays a
  /// member of its own type, and whether it earns the sum of its matches and not their mean.
  bool all_at_once = false;
  bool plays_itself = false;
  bool total_payoff = false;
  std::uint64_t runs = 10'000;
  /// The length of a run, where it is `timed`.
  std::uint64_t generations = 1000;
  /// The changes of type after which a run without mutation is given up. 0 sets it by the size.
  std::uint64_t patience = 0;
  /// The most matches that a pairing plays to make its payoffs precise. 0 sets it by their cost.
  std::uint64_t max_repetitions = 0;

  [[nodiscard]] bool imitates_on_graph() const {
    return process == Process::imitation && !network.well_mixed();
  }
  /// Whether a run lasts for `generations`, as opposed to until one type is left.
  [[nodiscard]] bool timed() const {
    return mutation > 0 || process == Process::replicator || imitates_on_graph();
  }
};

/// The members of `evolution.population`.
inline std::uint64_t population_size(const Evolution& evolution) {
  return std::accumulate(evolution.population.begin(), evolution.population.end(),
                         std::uint64_t{0});
}

/// The default population: about 100, with as many of each entrant.
inline std::vector<std::uint64_t> even_population(std::size_t entrants) {
  std::vector<std::uint64_t> counts(entrants, std::max<std::uint64_t>(1, 100 / entrants));
  return counts;
}

/// Whether the game is symmetric, or is one in which two seats with the same actions take turns.
inline bool one_population_can_play(const Game& game) {
  return game.symmetric() ||
         (game.seats() == 2 && game.has_turns() && game.actions[0] == game.actions[1]);
}

}  // namespace tourney::host
