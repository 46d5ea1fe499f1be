// The compromises that S++ can offer or accept.
#pragma once

#include <array>
#include <tourney/learning.hpp>
#include <vector>

#include "minimax/security_levels.hpp"

namespace minimax {

/// Two outcomes to be played by turns. They may be the same.
struct Target {
  /// The one that pays the opponent more comes first.
  std::array<int, 2> outcomes;
  /// The mean payoffs.
  double mine;
  double theirs;
};

/// What S++ works out from a game of two before it plays.
struct Bargain : SecurityLevels {
  explicit Bargain(const tourney::Setup& setup);

  /// Those that pay it more than its security level and the opponent no less than its own, and that
  /// no other target betters for both. Its best comes first.
  std::vector<Target> targets;
};

}  // namespace minimax
