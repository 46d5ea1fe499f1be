#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "match/players/test_opponent.hpp"
#include "worker/context.hpp"
#include "worker/pool.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

/// Entrants against test opponents, played in a way that ought not to change a move.
struct Scenario {
  Rules rules;
  std::vector<TaskEntrant> entrants;
  /// The entrants' seat. A test opponent takes every other.
  std::uint32_t seat = 0;
  std::vector<TestOpponent> opponents;
  std::uint64_t repetitions = 1;

  std::uint32_t lanes = 1;
  bool skip = false;
  /// Plays the pairings last to first.
  bool reversed = false;
  /// Reads the probes after each round.
  bool watched = false;
  /// While watching, compares the play with the strategy's table.
  bool audited = true;
  /// While watching, also plays other matches of the strategy between rounds.
  bool crowded = false;
  /// The opponents share one name, so the entrant draws the same numbers against each.
  bool nameless = false;
  /// Plays in a process that has played nothing yet.
  bool fresh = false;
  /// Plays nothing, and only asks whether the host or the first entrant refuses the game.
  bool only_seated = false;
};

struct ScenarioResult {
  struct OpponentResult {
    TestOpponent opponent{};
    std::string tally;
    /// [repetition][round]: the entrant's executed moves, if the rules record them.
    std::vector<std::string> moves;
    bool random = false;
    /// [repetition]: what the entrant saved, if the rules record it.
    std::vector<std::string> knowledge{};
    void serialize(auto& archive) { archive(opponent, tally, moves, random, knowledge); }
  };
  /// By opponent, then by entrant.
  std::vector<OpponentResult> pairings;
  /// From `AutomatonAudit`.
  std::string contradiction;
  double cpu_seconds = 0;
  std::uint64_t rounds_simulated = 0;
  std::optional<TaskFailure> failure;

  void serialize(auto& archive) { archive(pairings, contradiction, cpu_seconds, rounds_simulated); }
};

ScenarioResult play_scenario(Pool& pool, const Scenario& scenario);

}  // namespace tourney::host
