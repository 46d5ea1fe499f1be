#pragma once

#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "model/spec.hpp"

namespace tourney::host {

/// A game's payoffs as they were read, for the terminal and the page.
struct GameTable {
  /// A small game of two seats is a matrix. Any other has a row for each of its first events.
  explicit GameTable(const Game& game);

  void print(std::FILE* out) const;

  std::vector<std::string> titles;
  std::vector<std::vector<std::string>> rows;
  /// How to read it, and what is left out.
  std::string caption;
};

/// One of a spec's games, with the swept keys and values that select it.
struct SweptGame {
  std::vector<std::pair<std::string, std::string>> values;
  const Game* game;
};

/// Each once, in order. A spec that does not sweep its game has one.
std::vector<SweptGame> games_of(const Spec& spec);

/// One text for each seat, joined.
template <class Text>
std::string by_seat(const Game& game, Text text) {
  std::string joined = text(0);
  for (std::size_t seat = 1; seat < game.seats(); ++seat) joined += ", " + text(seat);
  return joined;
}

/// The largest absolute payoff, which sets the digits that a terminal shows.
double largest_payoff(const Game& game);

/// The shortest decimal or, where none is exact, the fraction that the spec wrote.
std::string payoff_text(const Game& game, double payoff);

}  // namespace tourney::host
