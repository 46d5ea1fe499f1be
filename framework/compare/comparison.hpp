#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "compare/plan.hpp"
#include "run/results.hpp"
#include "tally/interval.hpp"

namespace tourney::host {

/// A against B, in payoff per round. All is NaN where no match counts.
struct Difference {
  /// Empty for the whole field.
  std::string opponent;
  /// A's payoff less B's.
  Interval figure{NAN, NAN, NAN};
  std::array<double, 2> payoffs{NAN, NAN};
  /// The standard error that as many matches would give on separate random numbers.
  double unpaired_se = NAN;

  /// 0 for A and 1 for B. None if the interval holds 0.
  [[nodiscard]] std::optional<std::size_t> better() const {
    if (!(std::abs(figure.mean) > figure.ci95)) return std::nullopt;
    return figure.mean > 0 ? 0 : 1;
  }
};

/// One point of a sweep, in which opponents weigh equally, and so do a suite's games.
struct Comparison {
  Difference field;
  /// In order of name.
  std::vector<Difference> by_opponent;
  /// The whole field, in each of the point's tournaments.
  std::vector<Difference> by_game;
};

/// One for each of the spec's `sweep_points`, from the results of the plan's matches.
std::vector<Comparison> compare(const ComparisonPlan& plan, const Results& results);

}  // namespace tourney::host
