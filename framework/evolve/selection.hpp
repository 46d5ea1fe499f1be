#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "model/evolution.hpp"
#include "solver/markov/wide_double.hpp"

namespace tourney::host {

/// [type][opponent]: the payoff per round.
using PayoffMatrix = std::vector<std::vector<double>>;

/// 1 - intensity + intensity * payoff, over the intensity if that is above 1, so as not to
/// overflow.
double linear_fitness(double payoff, double intensity);

/// The score of each type against each. A member's fitness follows from its mean score.
///
/// For exponential fitness a score is the payoff times the intensity of selection. Only
/// differences matter, so the largest is made 0, and negative payoffs are like any others. For
/// linear fitness a score is the fitness itself, over the largest, and never less than 0.
class Selection {
 public:
  Selection(const PayoffMatrix& payoffs, const Evolution& evolution);

  [[nodiscard]] std::size_t types() const { return types_; }
  double operator()(std::size_t type, std::size_t opponent) const {
    return scores_[type * types_ + opponent];
  }
  [[nodiscard]] bool linear() const { return linear_; }
  /// Whether fitness can leave the range of a double, so that it takes a `WideDouble`.
  [[nodiscard]] bool needs_wide_double() const { return spread_ > 300; }

  /// A linear fitness of 0 is made vanishingly small, so that such members have offspring only
  /// where all their competitors have 0 too, and then with equal chances.
  template <class Number>
  [[nodiscard]] Number fitness(double mean_score) const {
    if constexpr (std::is_same_v<Number, double>) {
      return linear_ ? std::max(mean_score, 1e-100) : std::exp(mean_score);
    } else {
      if (!linear_) return WideDouble::exp(mean_score);
      return mean_score > 0 ? WideDouble(mean_score) : WideDouble::exp(-1e9);
    }
  }

  /// Whether a running sum of scores is so near 0 that its rounding would show in the fitness.
  [[nodiscard]] bool needs_recomputing(double total) const { return linear_ && total < 1e-4; }

 private:
  std::size_t types_;
  bool linear_;
  double spread_ = 0;
  std::vector<double> scores_;
};

}  // namespace tourney::host
