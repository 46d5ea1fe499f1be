#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/fraction.hpp"

namespace tourney::host {

/// Whether an action's name means C, as `c` and `Cooperate` do, or means D.
bool names_cooperation(std::string_view action);
bool names_defection(std::string_view action);

/// A state of a game.
struct GameState {
  std::string name;
  /// A bit for each seat that moves. Any other's last executed move stands, and noise spares it.
  /// In the first round of a match every seat moves, whatever the state.
  std::uint32_t movers = 0;
  bool operator==(const GameState&) const = default;
};

/// One is drawn in each round, after the moves and apart from all else. No seat is told which.
struct Shock {
  std::string name;
  double chance = 0;
  bool operator==(const Shock&) const = default;
};

struct Transition {
  std::uint32_t state = 0;
  double chance = 0;
  bool operator==(const Transition&) const = default;
};

/// What one seat sees in place of the others' moves.
struct Signals {
  std::vector<std::string> names;
  std::vector<std::uint8_t> by_event;
  bool operator==(const Signals&) const = default;
};

struct PayoffRange {
  double low = 0;
  double high = 0;
};

/// A game. An outcome numbers a joint action, seat 0 as the most significant digit. An event is all
/// that happened in a round: `(state * shock_count() + shock) * outcomes() + outcome`. A plain game
/// has no states, shocks or signals, and its events are its outcomes.
struct Game {
  std::string name;
  std::vector<std::vector<std::string>> actions;  ///< [seat][action]
  std::vector<std::vector<double>> payoffs;       ///< [seat][event]
  /// The exact absolute values of the payoffs that were written as fractions, in rising order.
  std::vector<Fraction> fractions{};
  /// Whether some seat has other names for C and D, such as Cooperate and Defect.
  bool cooperation_in_words = false;

  /// None, or two or more.
  std::vector<GameState> states{};
  std::uint32_t start = 0;
  /// [event]: the next states in rising order, with chances above 0. Empty without states.
  std::vector<std::vector<Transition>> next{};
  /// None, or two or more, with chances above 0.
  std::vector<Shock> shocks{};
  /// [seat], or empty if the seats see each other's moves.
  std::vector<Signals> signals{};
  /// [seat]: the payoffs per round under competition and under joint monopoly, between which profit
  /// gain runs from 0 to 1. Empty unless the game states them.
  std::vector<double> competitive_payoffs{};
  std::vector<double> monopoly_payoffs{};

  /// The symmetric 2x2 game with actions C and D.
  static Game dilemma(double r, double s, double t, double p);

  [[nodiscard]] std::size_t seats() const { return actions.size(); }
  [[nodiscard]] bool plain() const { return states.empty() && shocks.empty() && signals.empty(); }
  [[nodiscard]] std::size_t state_count() const { return states.empty() ? 1 : states.size(); }
  [[nodiscard]] std::size_t shock_count() const { return shocks.empty() ? 1 : shocks.size(); }
  [[nodiscard]] std::size_t events() const { return payoffs.front().size(); }
  [[nodiscard]] std::size_t outcomes() const { return events() / (state_count() * shock_count()); }

  [[nodiscard]] std::size_t event(std::size_t state, std::size_t shock, std::size_t outcome) const {
    return (state * shock_count() + shock) * outcomes() + outcome;
  }
  [[nodiscard]] std::size_t state_of(std::size_t event) const {
    return event / outcomes() / shock_count();
  }
  [[nodiscard]] std::size_t shock_of(std::size_t event) const {
    return event / outcomes() % shock_count();
  }
  [[nodiscard]] std::size_t outcome_of(std::size_t event) const { return event % outcomes(); }
  /// This and the next take an outcome or an event.
  [[nodiscard]] std::size_t action_of(std::size_t outcome, std::size_t seat) const;
  /// The outcome as a plugin in that seat numbers it: its own action first.
  [[nodiscard]] std::size_t seen_from(std::size_t outcome, std::size_t seat) const;

  [[nodiscard]] double shock_chance(std::size_t shock) const {
    return shocks.empty() ? 1 : shocks[shock].chance;
  }
  [[nodiscard]] bool moves_in(std::size_t state, std::size_t seat) const {
    return states.empty() || (states[state].movers >> seat & 1U) != 0;
  }
  /// Whether some seat does not move in some state.
  [[nodiscard]] bool has_turns() const;
  /// Whether it has shocks, or an event that can lead to several states.
  [[nodiscard]] bool has_chance() const;

  /// Whether the seats are interchangeable in every state. It reads the whole table, so keep the
  /// answer.
  [[nodiscard]] bool symmetric() const;
  /// Whether every seat's actions are C and D, in that order. Cooperation means nothing otherwise.
  [[nodiscard]] bool has_cooperation() const;
  /// The least and the greatest payoff of one seat, or of any.
  [[nodiscard]] PayoffRange payoff_range(std::size_t seat) const;
  [[nodiscard]] PayoffRange payoff_range() const;
  /// 0 at the seat's competitive payoff, and 1 at its monopoly payoff. NaN if the game has none.
  [[nodiscard]] double profit_gain(double payoff, std::size_t seat) const;
  /// The fraction that gives the payoff's absolute value, or null if the payoff is a decimal.
  [[nodiscard]] const Fraction* fraction_of(double payoff) const;

  bool operator==(const Game&) const = default;
};

}  // namespace tourney::host
