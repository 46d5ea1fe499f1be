#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "match/match_record.hpp"

namespace tourney::host {

/// A finite-state player that leaves nothing to chance. A match starts in state 0, and outcomes are
/// numbered as the player's seat sees them.
struct DeterministicTable {
  /// None if there is no table, or it has a choice that is random, or it is malformed.
  static std::optional<DeterministicTable> of(const Automaton& automaton, std::size_t actions,
                                              std::size_t outcomes);

  std::size_t outcomes = 0;
  /// [state]
  std::vector<std::uint8_t> moves;
  /// [state * outcomes + outcome]: the next state, after a round of play and of a random opening.
  std::vector<std::uint16_t> next;
  std::vector<std::uint16_t> next_in_opening;
};

}  // namespace tourney::host
