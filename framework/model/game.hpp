#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/fraction.hpp"

namespace tourney::host {

/// Whether an action's name means C, as `c` and `Cooperate` do, or means D.
bool names_cooperation(std::string_view action);
bool names_defection(std::string_view action);

/// A game in normal form. An outcome numbers a joint action, seat 0 as the most significant digit.
struct Game {
  std::string name;
  std::vector<std::vector<std::string>> actions;  ///< [seat][action]
  std::vector<std::vector<double>> payoffs;       ///< [seat][outcome]
  /// The exact absolute values of the payoffs that were written as fractions, in rising order.
  std::vector<Fraction> fractions{};
  /// Whether some seat has other names for C and D, such as Cooperate and Defect.
  bool cooperation_in_words = false;

  /// The symmetric 2x2 game with actions C and D.
  static Game dilemma(double r, double s, double t, double p);

  [[nodiscard]] std::size_t seats() const { return actions.size(); }
  [[nodiscard]] std::size_t outcomes() const { return payoffs.front().size(); }
  [[nodiscard]] std::size_t action_of(std::size_t outcome, std::size_t seat) const;
  /// The outcome as a plugin in that seat numbers it: its own action first.
  [[nodiscard]] std::size_t seen_from(std::size_t outcome, std::size_t seat) const;

  /// Whether the seats are interchangeable. It reads the whole table, so keep the answer.
  [[nodiscard]] bool symmetric() const;
  /// Whether every seat's actions are C and D, in that order. Cooperation means nothing otherwise.
  [[nodiscard]] bool has_cooperation() const;
  /// The fraction that gives the payoff's absolute value, or null if the payoff is a decimal.
  [[nodiscard]] const Fraction* fraction_of(double payoff) const;

  bool operator==(const Game&) const = default;
};

}  // namespace tourney::host
