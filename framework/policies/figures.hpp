#pragma once

#include <array>
#include <cmath>

namespace tourney::host {

/// One seat's figures at the end of a repetition, as docs/reference/results.md defines them. NaN is
/// none.
struct PolicyFigures {
  double rounds = NAN;
  double stable = NAN;
  double payoff = NAN;
  double regret = NAN;
  double opponent_payoff = NAN;
  double cooperation = NAN;
  double profit_gain = NAN;
  double cycle_length = NAN;
  double discount = NAN;
  double deviation_gain = NAN;
  double equilibrium = NAN;
  double forced_unprofitable = NAN;
  double forced_rival_change = NAN;
  double forced_rounds = NAN;
  double forced_returns = NAN;
  double forced_payoff = NAN;
  double stranger_payoff = NAN;
  double stranger_cooperation = NAN;
  double stranger_profit_gain = NAN;
  double cycle_1 = NAN;
  double cycle_2 = NAN;
  double cycle_longer = NAN;
};

/// One round of the response to a seat's forced move.
struct ResponseFigures {
  double action = NAN;
  double opponent_action = NAN;
  double payoff = NAN;
  double opponent_payoff = NAN;
  double cooperation = NAN;
  double opponent_cooperation = NAN;
};

/// What bounds a figure.
enum class FigureKind { other, share, payoff, regret, profit_gain };

template <class Row>
struct FigureColumn {
  const char* name;
  double Row::*value;
  FigureKind kind = FigureKind::other;
  /// Whether it comes from play with strangers, which ties the repetitions of a group together.
  bool grouped = false;
  /// Whether policies.csv has it, and not only the summary.
  bool by_repetition = true;
};

inline constexpr auto policy_columns = std::to_array<FigureColumn<PolicyFigures>>({
    {"rounds", &PolicyFigures::rounds},
    {"stable", &PolicyFigures::stable, FigureKind::share},
    {"frozen_payoff", &PolicyFigures::payoff, FigureKind::payoff},
    {"frozen_regret", &PolicyFigures::regret, FigureKind::regret},
    {"frozen_opponent_payoff", &PolicyFigures::opponent_payoff, FigureKind::payoff},
    {"frozen_cooperation", &PolicyFigures::cooperation, FigureKind::share},
    {"profit_gain", &PolicyFigures::profit_gain, FigureKind::profit_gain},
    {"cycle_length", &PolicyFigures::cycle_length},
    {"cycle_1", &PolicyFigures::cycle_1, FigureKind::share, false, false},
    {"cycle_2", &PolicyFigures::cycle_2, FigureKind::share, false, false},
    {"cycle_longer", &PolicyFigures::cycle_longer, FigureKind::share, false, false},
    {"discount", &PolicyFigures::discount},
    {"deviation_gain", &PolicyFigures::deviation_gain},
    {"equilibrium", &PolicyFigures::equilibrium, FigureKind::share},
    {"forced_unprofitable", &PolicyFigures::forced_unprofitable, FigureKind::share},
    {"forced_rival_change", &PolicyFigures::forced_rival_change},
    {"forced_rounds", &PolicyFigures::forced_rounds},
    {"forced_returns", &PolicyFigures::forced_returns, FigureKind::share},
    {"forced_payoff", &PolicyFigures::forced_payoff, FigureKind::payoff},
    {"stranger_payoff", &PolicyFigures::stranger_payoff, FigureKind::payoff, true},
    {"stranger_cooperation", &PolicyFigures::stranger_cooperation, FigureKind::share, true},
    {"stranger_profit_gain", &PolicyFigures::stranger_profit_gain, FigureKind::profit_gain, true},
});

inline constexpr auto response_columns = std::to_array<FigureColumn<ResponseFigures>>({
    {"action", &ResponseFigures::action},
    {"opponent_action", &ResponseFigures::opponent_action},
    {"payoff", &ResponseFigures::payoff, FigureKind::payoff},
    {"opponent_payoff", &ResponseFigures::opponent_payoff, FigureKind::payoff},
    {"cooperation", &ResponseFigures::cooperation, FigureKind::share},
    {"opponent_cooperation", &ResponseFigures::opponent_cooperation, FigureKind::share},
});

}  // namespace tourney::host
