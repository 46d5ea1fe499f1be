#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/entrant.hpp"
#include "model/rules.hpp"
#include "worker/pool.hpp"

namespace tourney::host::train {

/// One arrow of a player's diagram. States are numbered from 1, where play starts.
struct Arrow {
  std::uint32_t state = 0;
  /// Its move in that state, or each with its chance.
  std::string plays;
  /// The opponent's move or, where that is not enough, both moves.
  std::string seen;
  std::uint32_t next = 0;
};

/// The entrant's table with its fewest states. Empty unless it has a table whose next state follows
/// from the moves, in a game of two without signals.
std::vector<Arrow> transitions_of(Pool& pool, const Rules& rules, const Entrant& entrant,
                                  std::uint32_t seat);

}  // namespace tourney::host::train
