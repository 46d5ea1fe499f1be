#pragma once

#include <tourney/learning.hpp>

#include "minimax/maximin.hpp"

namespace minimax {

/// Both players' payoffs in a game of two, and what each can be held to.
struct SecurityLevels {
  explicit SecurityLevels(const tourney::Setup& setup)
      : mine(setup),
        theirs(setup, setup.payoffs_of(1)),
        safe(solve(mine.table(), setup.actions())),
        punishment(attack(theirs.table(), setup.actions())) {}

  tourney::learning::UnitPayoffs mine;
  tourney::learning::UnitPayoffs theirs;
  /// Its maximin strategy, with its own security level.
  Maximin safe;
  /// Its strategy that leaves the opponent least, with the opponent's security level.
  Maximin punishment;
};

}  // namespace minimax
