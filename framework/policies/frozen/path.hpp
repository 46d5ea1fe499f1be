#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "policies/frozen/frozen_play.hpp"

namespace tourney::host {

/// What one seat does and earns in a round, on average. The last two are NaN where the game has no
/// cooperation, or its actions are not numbers.
struct RoundMeans {
  double payoff = 0;
  double cooperation = 0;
  double action = 0;
};

/// Adds an event, with this chance, to the means of every seat.
inline void add_event(std::span<RoundMeans> seats, const GameTables& tables, std::uint32_t event,
                      double chance) {
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    const std::uint8_t action = tables.seats[seat].action[event];
    seats[seat].payoff += chance * tables.game.payoffs[seat][event];
    seats[seat].cooperation += !tables.has_cooperation ? NAN : action == 0 ? chance : 0;
    seats[seat].action += chance * tables.seats[seat].value[action];
  }
}

/// The joint states that frozen play keeps coming back to.
struct Path {
  /// Throws Intractable.
  explicit Path(FrozenPlay& play);

  /// Each with its share of the rounds.
  std::vector<Link> states;
  /// [seat]
  std::vector<RoundMeans> means;
  /// The rounds after which the moves and the game's state repeat, or NaN if chance decides them.
  double cycle_length = NAN;
};

}  // namespace tourney::host
