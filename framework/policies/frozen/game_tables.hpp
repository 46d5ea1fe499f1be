#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model/game.hpp"
#include "solver/game_machine.hpp"

namespace tourney::host {

/// What the analysis of frozen policies looks up about a game, worked out once a tournament.
struct GameTables {
  /// Keeps a reference to the game.
  explicit GameTables(const Game& of);

  struct Seat {
    std::uint32_t actions = 0;
    /// What one step in its action adds to the number of an outcome.
    std::uint32_t place = 0;
    /// The outcomes that it can tell apart.
    std::uint32_t views = 0;
    /// [event]: its action, and the outcome that it is shown.
    std::vector<std::uint8_t> action;
    std::vector<std::uint16_t> seen;
    /// [action]: the number that names it, such as a price. All are NaN unless all are numbers.
    std::vector<double> value;
    PayoffRange payoffs;

    /// Differences in its payoff per round that are below this are rounding errors.
    [[nodiscard]] double tie_margin() const { return 1e-13 * std::max(-payoffs.low, payoffs.high); }
  };

  /// The position in a state that this event led to.
  [[nodiscard]] std::uint32_t position(std::size_t state, std::size_t event) const {
    return machine.position(state, game.outcome_of(event));
  }

  const Game& game;
  GameMachine machine;
  std::uint32_t outcomes;
  bool has_cooperation;
  bool has_turns;
  std::vector<Seat> seats;
};

}  // namespace tourney::host
