#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "model/policy.hpp"
#include "policies/frozen/game_tables.hpp"

namespace tourney::host {

/// In `state` a player `plays` this, and after it has `seen` that it is in `next`.
struct DiagramArrow {
  std::uint32_t state = 0;
  std::string plays;
  std::string seen;
  std::uint32_t next = 0;

  bool operator<(const DiagramArrow& other) const {
    return std::tie(state, plays, seen, next) <
           std::tie(other.state, other.plays, other.seen, other.next);
  }
};
using Diagram = std::vector<DiagramArrow>;

/// The smallest machine that plays as the policy does, from a fresh history, which is state 0, or
/// from its present memory in the game's `position`. Its own moves suffer no noise, and chances are
/// rounded to hundredths. Policies that play alike get equal diagrams. Empty if too large to draw.
Diagram diagram_of(const Policy& policy, const GameTables& tables, std::size_t seat,
                   std::uint32_t position);

}  // namespace tourney::host
