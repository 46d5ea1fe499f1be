// The expert of S++ that learns: a far-sighted best reply to an opponent who remembers one round.
#pragma once

#include <tourney/learning.hpp>
#include <vector>

namespace minimax {

/// Counts the opponent's replies to each outcome, and keeps discounted values of that model up to
/// date, a few at a time. Values are payoffs per round, and start at the highest.
class ReplyModel {
 public:
  explicit ReplyModel(const tourney::learning::UnitPayoffs* payoffs)
      : payoffs_(payoffs),
        replies_(payoffs->replies()),
        counts_(payoffs->table().size() * replies_, 1.0 / replies_),
        visits_(payoffs->table().size(), 1),
        values_(payoffs->table().size(), 1) {}

  /// Revises the value of the outcome that was answered, and that of one other in turn.
  void add(int before, int reply) {
    ++counts_[before * replies_ + reply];
    ++visits_[before];
    revise(before);
    if (++turn_ >= values_.size()) turn_ = 0;
    revise(static_cast<int>(turn_));
  }

  [[nodiscard]] double value(int outcome) const { return values_[outcome]; }
  [[nodiscard]] int best_move(int outcome) const {
    return tourney::learning::first_best(payoffs_->actions(),
                                         [&](int own) { return total(outcome, own); });
  }
  void learned(tourney::Archive& archive) { archive(counts_, visits_, values_, turn_); }

 private:
  static constexpr double discount = 0.95;

  /// The value of a move after an outcome, times the visits to that outcome.
  [[nodiscard]] double total(int before, int own) const {
    double sum = 0;
    for (int reply = 0; reply < replies_; ++reply) {
      const int next = own * replies_ + reply;
      sum += counts_[before * replies_ + reply] *
             ((1 - discount) * payoffs_->at(next) + discount * values_[next]);
    }
    return sum;
  }
  void revise(int outcome) {
    const double best = tourney::learning::max_over(payoffs_->actions(),
                                                    [&](int own) { return total(outcome, own); });
    // A value that only decays must not reach the slow subnormal numbers.
    values_[outcome] = best < 1e-100 ? 0 : best / visits_[outcome];
  }

  const tourney::learning::UnitPayoffs* payoffs_;
  int replies_;
  /// [outcome][reply], with one imagined visit that is spread over the replies.
  std::vector<double> counts_;
  std::vector<double> visits_;
  std::vector<double> values_;
  std::size_t turn_ = 0;
};

}  // namespace minimax
