#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "model/game.hpp"
#include "solver/machine.hpp"
#include "solver/markov/chain.hpp"
#include "solver/markov/jagged_array.hpp"

namespace tourney::host {

/// The decision maker's reward, the other player's reward, and the rounds that they are summed
/// over.
struct Earnings {
  double own = 0;
  double other = 0;
  double rounds = 0;

  Earnings& operator+=(const Earnings& more) {
    own += more.own;
    other += more.other;
    rounds += more.rounds;
    return *this;
  }
  Earnings operator*(double factor) const {
    return {own * factor, other * factor, rounds * factor};
  }
};

/// Maps a seat's payoffs to rewards from 0 to 1, so that a tie means the same in any game. It
/// divides by a power of two, which keeps whole numbers exact.
class PayoffScale {
 public:
  explicit PayoffScale(PayoffRange range) : lowest_(range.low) {
    if (range.high > range.low) unit_ = std::ldexp(2.0, std::ilogb(range.high - range.low));
  }
  [[nodiscard]] double reward(double payoff) const { return (payoff - lowest_) / unit_; }
  [[nodiscard]] double payoff(double reward) const { return lowest_ + reward * unit_; }

 private:
  double lowest_;
  double unit_ = 1;
};

/// A Markov decision process. Both tables are by `state * actions + action`, and a choice takes
/// one round. Ties are judged for rewards between 0 and 1.
struct DecisionProcess {
  std::size_t actions = 0;
  JaggedArray<Link> links;
  std::vector<Earnings> rewards;
};

/// Howard's policy iteration for the long-run average, in its form for several recurrent classes
/// (Puterman, Markov Decision Processes, section 9.2).
class PolicyIteration {
 public:
  /// `order` is for `Chain::reduce`.
  PolicyIteration(const DecisionProcess& process, std::vector<std::uint32_t> order);

  /// The averages from state 0 under a policy that is best for the reward own + e * other, where
  /// e is infinitely small and has the sign of `tie_break`. Throws Intractable.
  Earnings optimum(double tie_break);

 private:
  /// An action's expected gain, and its reward plus expected bias.
  struct ActionValue {
    Earnings gain;
    Earnings bias;
  };

  void reduce();
  void evaluate();
  bool improve(double tie_break);
  [[nodiscard]] ActionValue value_of(std::size_t choice) const;

  const DecisionProcess* process_;
  std::vector<std::uint32_t> order_;
  std::vector<std::size_t> choices_;
  Chain<double> chain_;
  std::vector<Earnings> gain_;
  std::vector<Earnings> bias_;
  /// The widest margin within which the last improvement called two actions equal.
  double tie_margin_ = 0;
};

}  // namespace tourney::host
