#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace tourney::host {

/// [place]: its neighbours. The graph is undirected and connected, and has no loops.
using Graph = std::vector<std::vector<std::uint32_t>>;

/// The `evolve` section.
struct Evolution {
  enum class Process { moran, replicator };
  enum class Update { birth_death, death_birth };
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
  /// Null for a well-mixed population.
  std::shared_ptr<const Graph> graph;
  /// The entrant in each place of the graph. If empty, every run places them at random.
  std::vector<std::uint32_t> placement;
  std::uint64_t runs = 10'000;
  /// The length of a run with mutation, or of replicator dynamics.
  std::uint64_t generations = 1000;
  /// The changes of type after which a run without mutation is given up. 0 sets it by the size.
  std::uint64_t patience = 0;
  /// The most matches that a pairing plays to make its payoffs precise. 0 sets it by their cost.
  std::uint64_t max_repetitions = 0;
};

}  // namespace tourney::host
