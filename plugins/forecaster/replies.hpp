#pragma once

#include <algorithm>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

namespace forecaster {

using tourney::learning::first_best;

/// What the player's own payoffs say about replies, in one state of the game. It does not know the
/// others' payoffs, so it takes their *counter* to be the joint move that leaves it least.
class Replies {
 public:
  Replies(const tourney::learning::UnitPayoffs& payoffs, int state)
      : actions_(payoffs.actions()), replies_(payoffs.replies()) {
    const auto cells = payoffs.table().subspan(state * actions_ * replies_, actions_ * replies_);
    table_.assign(cells.begin(), cells.end());
    for (int own = 0; own < actions_; ++own) {
      counters_.push_back(first_best(replies_, [&](int others) { return -payoff(own, others); }));
    }
    for (int others = 0; others < replies_; ++others) {
      best_.push_back(first_best(actions_, [&](int own) { return payoff(own, others); }));
    }
  }

  [[nodiscard]] double payoff(int own, int others) const { return table_[own * replies_ + others]; }
  [[nodiscard]] int counter(int own) const { return counters_[own]; }
  /// The others' move if they see that it expects `others` of them, and counter its best reply.
  [[nodiscard]] int outwit(int others) const { return counters_[best_[others]]; }

  /// The same two for a mixture, given as counts of moves.
  [[nodiscard]] int counter(std::span<const float> own) const {
    return first_best(replies_, [&](int others) {
      double paid = 0;
      for (int move = 0; move < actions_; ++move) paid += own[move] * payoff(move, others);
      return -paid;
    });
  }
  [[nodiscard]] int outwit(std::span<const float> others) const {
    return counters_[first_best(actions_, [&](int own) {
      double paid = 0;
      for (int move = 0; move < replies_; ++move) paid += others[move] * payoff(own, move);
      return paid;
    })];
  }

  /// Whether each of its actions is the best reply to some move.
  [[nodiscard]] bool uses_every_action() const {
    std::vector<bool> used(actions_);
    for (const int own : best_) used[own] = true;
    return std::find(used.begin(), used.end(), false) == used.end();
  }

 private:
  int actions_;
  int replies_;
  std::vector<double> table_;
  std::vector<int> counters_;
  std::vector<int> best_;
};

}  // namespace forecaster
