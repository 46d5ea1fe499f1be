#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "model/game.hpp"

namespace tourney::host {

/// A game of a suite. No other in the suite has its label.
struct SuiteGame {
  std::string label;
  Game game;
};

/// The 78 games of two actions in which each of two players ranks the outcomes 1 to 4, up to swaps
/// of actions and of players. The label `33-14-41-22` gives both payoffs of CC, CD, DC and DD.
std::vector<SuiteGame> ordinal_games();

/// The 57 of those in which no outcome is best for both.
std::vector<SuiteGame> conflict_games();

/// A game whose payoffs are independent, and uniform from 0 to 1. They follow from the arguments.
SuiteGame random_game(std::uint64_t seed, std::uint64_t number, std::size_t seats,
                      std::size_t actions);

/// Maps each seat's payoffs linearly, so that its worst is 0 and its best 1, or all are 0.
void scale_to_unit(Game& game);

}  // namespace tourney::host
