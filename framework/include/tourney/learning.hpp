// Parts for learning strategies. The bundled learners are examples of their use.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tourney/strategy.hpp>

namespace tourney::learning {

/// Refuses a game in which the player sees signals.
inline void require_moves(const Setup& setup) {
  if (setup.signals() == 0) return;
  throw Refusal("it learns from the others' moves, and this game shows only a signal of them");
}

/// A player's payoffs mapped on to [0, 1]. A learner that reads only these plays the same at any
/// scale and sign, and one tolerance for ties serves every game.
class UnitPayoffs {
 public:
  explicit UnitPayoffs(const Setup& setup) : UnitPayoffs(setup, setup.payoffs()) {}
  UnitPayoffs(const Setup& setup, std::span<const double> payoffs)
      : actions_(setup.actions()),
        replies_(setup.replies()),
        lowest_(*std::min_element(payoffs.begin(), payoffs.end())),
        range_(*std::max_element(payoffs.begin(), payoffs.end()) - lowest_) {
    for (const double paid : payoffs) table_.push_back(range_ > 0 ? (paid - lowest_) / range_ : 0);
  }

  /// Its one table, for a learner that asks what another move would have earned. It refuses
  /// signals, which do not tell that.
  static UnitPayoffs against_moves(const Setup& setup) {
    require_moves(setup);
    return UnitPayoffs(setup);
  }

  /// One player's payoffs in every state, at `state * outcomes + outcome`. It refuses signals,
  /// which do not tell what another move would have earned.
  static UnitPayoffs in_every_state(const Setup& setup, int player = 0) {
    require_moves(setup);
    std::vector<double> all;
    for (int state = 0; state < setup.states(); ++state) {
      const auto table = player == 0 ? setup.payoffs(state) : setup.payoffs_of(player, state);
      all.insert(all.end(), table.begin(), table.end());
    }
    return {setup, all};
  }

  [[nodiscard]] int actions() const { return actions_; }
  [[nodiscard]] int replies() const { return replies_; }
  [[nodiscard]] std::span<const double> table() const { return table_; }
  [[nodiscard]] double at(int outcome) const { return table_[outcome]; }
  [[nodiscard]] double at(int own, int others) const { return table_[own * replies_ + others]; }

  /// Convert a payoff, or a difference of payoffs, back to the game's units, for probes.
  [[nodiscard]] double payoff(double unit) const { return lowest_ + difference(unit); }
  [[nodiscard]] double difference(double unit) const { return unit * range_; }

 private:
  int actions_;
  int replies_;
  double lowest_;
  double range_;
  std::vector<double> table_;
};

/// What a player was paid, mapped on to [0, 1]. It suits a learner that needs no table of payoffs,
/// and is right with states, shocks and signals.
class UnitRewards {
 public:
  explicit UnitRewards(const Setup& setup)
      : outcomes_(setup.outcomes()),
        lowest_(setup.lowest_reward()),
        range_(setup.highest_reward() - lowest_) {
    if (setup.hidden_payoffs()) return;
    std::vector<double> table;
    for (int state = 0; state < setup.states(); ++state) {
      for (const double paid : setup.payoffs(state)) table.push_back(scaled(paid));
    }
    table_ = setup.keep(std::move(table))->data();
  }

  [[nodiscard]] double of(const Round& last) const {
    return table_ != nullptr ? table_[last.state() * outcomes_ + last.outcome()]
                             : scaled(last.payoff());
  }
  /// Converts back to the game's units, for probes.
  [[nodiscard]] double payoff(double unit) const { return lowest_ + unit * range_; }

 private:
  [[nodiscard]] double scaled(double paid) const {
    return range_ > 0 ? (paid - lowest_) / range_ : 0;
  }

  /// Spares a division, where the state and the outcome fix the reward.
  const double* table_ = nullptr;
  std::int64_t outcomes_;
  double lowest_;
  double range_;
};

/// Two values from UnitPayoffs that are closer than this count as equal.
inline constexpr double tie_tolerance = 1e-10;

/// The greatest `value(index)` for an index below `count`.
template <class Value>
double max_over(int count, Value value) {
  double best = value(0);
  for (int index = 1; index < count; ++index) best = std::max(best, value(index));
  return best;
}

/// The first index with the greatest value.
template <class Value>
int first_best(int count, Value value) {
  int best = 0;
  double top = value(0);
  for (int index = 1; index < count; ++index) {
    const double candidate = value(index);
    if (candidate <= top + tie_tolerance) continue;
    best = index;
    top = candidate;
  }
  return best;
}

/// An index with the greatest value. It draws a random number only at a tie.
template <class Value>
int any_best(int count, Value value, Random& random, double tolerance = tie_tolerance) {
  // A fast path for two actions, with the same result.
  if (count == 2) {
    const double first = value(0);
    const double second = value(1);
    const bool clear = std::min(first, second) < std::max(first, second) - tolerance;
    return clear ? static_cast<int>(second > first) : random.below(2);
  }
  const double good = max_over(count, value) - tolerance;
  int tied = 0;
  int last = 0;
  for (int index = 0; index < count; ++index) {
    const bool best = value(index) >= good;
    tied += best ? 1 : 0;
    last = best ? index : last;
  }
  if (tied == 1) return last;
  for (int index = 0, skip = random.below(tied); index < last; ++index) {
    if (value(index) >= good && skip-- == 0) return index;
  }
  return last;
}

/// The policy of `any_best`: the same weight on every action with the greatest value.
template <class Value>
void weigh_best(std::span<double> chances, Value value, double tolerance = tie_tolerance) {
  const int count = static_cast<int>(chances.size());
  const double good = max_over(count, value) - tolerance;
  for (int index = 0; index < count; ++index) chances[index] = value(index) >= good ? 1 : 0;
}

/// Boltzmann's weights, exp(rate * value), measured from the best value so that nothing overflows.
inline void weigh_boltzmann(std::span<double> weights, std::span<const double> values,
                            double rate) {
  constexpr double least_exponent = -40;
  const double best = *std::max_element(values.begin(), values.end());
  std::transform(values.begin(), values.end(), weights.begin(), [&](double value) {
    const double exponent = (value - best) * rate;
    return exponent == 0 ? 1 : exponent < least_exponent ? 0 : std::exp(exponent);
  });
}

/// Moves an estimate, in the units of UnitPayoffs, a fraction `rate` of the way to its target. A
/// tiny gap is closed at once, since it would otherwise shrink into slow subnormal numbers.
inline void move_towards(double& estimate, double target, double rate) {
  const double gap = (1 - rate) * (estimate - target);
  estimate = std::abs(gap) < 1e-15 ? target : target + gap;
}

/// How many rounds of multiplying by `factor` take `start` down to `end`. It is 0 for a value that
/// never falls, since its exploration has no end to wait for.
inline double rounds_to_fall(double start, double factor, double end) {
  if (start <= end || factor >= 1) return 0;
  return factor > 0 ? std::ceil(std::log(end / start) / std::log(factor)) : 1;
}

/// Asks for twice the rounds of exploration, rounded up to one significant digit, or for `least`.
inline RoundsNeeded match_after_exploring(double exploring, double least) {
  constexpr double longest = 1e18;
  double unit = 1;
  while (10 * unit < 2 * exploring) unit *= 10;
  const double match = std::clamp(std::ceil(2 * exploring / unit) * unit, least, longest);
  return {static_cast<std::int64_t>(match),
          static_cast<std::int64_t>(std::min(exploring, longest))};
}

/// One probe for each of a player's actions, such as Q[C] and Q[D].
class ActionProbes {
 public:
  ActionProbes(const Setup& setup, std::string_view stem) {
    std::vector<std::string> names;
    names.reserve(setup.actions());
    for (int action = 0; action < setup.actions(); ++action) {
      names.push_back(std::string(stem).append("[").append(setup.action_name(action)).append("]"));
    }
    names_ = setup.keep(std::move(names));
  }

  template <class Value>
  void add(Probes& out, Value value) const {
    int action = 0;
    for (const std::string& name : *names_) out.add(name, value(action++));
  }
  /// Each action's share of the weights.
  void add_shares(Probes& out, std::span<const double> weights) const {
    double total = 0;
    for (const double weight : weights) total += weight;
    add(out, [&](int action) { return weights[action] / total; });
  }

 private:
  const std::vector<std::string>* names_;
};

}  // namespace tourney::learning
