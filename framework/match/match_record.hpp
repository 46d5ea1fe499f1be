#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "match/society/society_record.hpp"
#include "model/policy.hpp"

namespace tourney::host {

/// A finite-state strategy as it describes itself, with the meanings of `tourney_table`.
struct Automaton {
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    std::uint16_t intended;
    std::uint16_t outcome;
    double probability;
    bool operator==(const Edge&) const = default;
  };
  std::uint32_t states = 0;
  std::vector<double> moves;
  std::vector<Edge> edges;
  bool by_game_state = false;
  /// Why there is no table, when `states` is 0.
  std::string reason;
  bool operator==(const Automaton&) const = default;
};

struct StateChance {
  std::uint32_t state = 0;
  double chance = 0;
};

/// The player in one seat at the end of a repetition.
struct FinalPlayer {
  /// Whether it learns, or is a frozen learner.
  bool learner = false;
  /// A learner's policy, and the bytes that it saved.
  Policy policy{};
  std::string knowledge{};
  /// Any other player's table, and the states that it may be in, given all that was played.
  std::shared_ptr<const Automaton> table{};
  std::vector<StateChance> table_states{};
  /// Why it has neither a policy nor a table.
  std::string reason{};
};

/// What the rules record of one repetition.
struct MatchRecord {
  std::uint64_t repetition = 0;
  /// With `record.moves`, a byte a round in each row of `RecordedRows`. The first are the seats'.
  std::vector<std::string> moves;

  /// With `Rules::keeps_scores`. [episode], and [episode * seats + seat] for the other two.
  std::vector<std::uint64_t> lengths{};
  std::vector<double> average_payoffs{};
  /// Which member of its rotation took the seat. Empty if no seat has a rotation.
  std::vector<std::uint32_t> members{};

  /// The rest comes with `record.policies`. The rounds are those of all episodes.
  std::uint64_t rounds = 0;
  bool stable = false;
  /// The last round, and the state of the game that it led to.
  std::uint32_t last_event = 0;
  std::uint32_t next_state = 0;
  /// [seat], or empty if none holds a learner.
  std::vector<FinalPlayer> players{};

  SocietyRecord society{};
};

}  // namespace tourney::host
