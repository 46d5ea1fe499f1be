// M-Qubed: Max or MiniMax Q-learning. It learns on-policy values of its actions after each joint
// action, from a start so high that it tries everything:
//
//   Q(s, a) <- (1 - alpha) Q(s, a) + alpha ((1 - discount) r + discount V(s'))
//
// V is the mean of Q under its policy. It plays the best action while its losses against its
// security level are small. As they grow, it turns to its maximin strategy wherever no action
// promises more than that level. Values are payoffs per round, in the units of UnitPayoffs.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

#include "minimax/maximin.hpp"

namespace {

using namespace tourney;
using namespace tourney::learning;

class MQubed {
 public:
  static constexpr std::array parameters{
      Parameter::real("discount", 0.95, 0, 0.999999, "The weight of the next round's value."),
      Parameter::real("tolerance", 500, 1e-3, 1e9,
                      "How much loss it accepts, for each Q-value, before it plays safe. More "
                      "makes it learn more slowly."),
      Parameter::real("epsilon", 0.04, 0, 1,
                      "The chance of a random move at the start. It explores only while play keeps "
                      "away from the outcome that it values most.")};

  static RoundsNeeded rounds_needed(const Parameters& given) {
    return {.match = match_after_exploring(100 * given.real("tolerance"), 0).match};
  }
  static std::uint64_t footprint(const Setup& setup) {
    return sizeof(double) * setup.outcomes() * (setup.actions() + 2);
  }

  explicit MQubed(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs::against_moves(setup))),
        safe_(setup.keep(minimax::solve(payoffs_->table(), setup.actions()))),
        actions_(setup.actions()),
        discount_(setup.real("discount")),
        epsilon_(setup.real("epsilon")),
        alpha_(learning_rate(setup.real("tolerance"))),
        loss_limit_(setup.real("tolerance") * setup.outcomes() * actions_),
        q_(setup.outcomes() * actions_, 1),
        visits_(setup.outcomes()),
        last_visits_(setup.outcomes(), -HUGE_VAL) {}

  int act(Situation now, Random& random) const {
    if (caution_ < 1 && random.uniform() * (1000 + most_visits_) < 1000 * epsilon_ &&
        kept_from_best()) {
      return random.below(actions_);
    }
    if (random.chance(maximin_chance(now.memory))) return random.pick(safe_->policy);
    return any_best(
        actions_, [&](int own) { return row(now.memory)[own]; }, random, 0);
  }

  void observe(const Round& last, Situation then) {
    if (last.opening()) return;
    const double reward = payoffs_->at(last.outcome());
    loss_ += safe_->value - reward;
    if (caution_ < 1) {
      const double share = std::clamp(loss_ / loss_limit_, 0.0, 1.0);
      const double squared = share * share;
      caution_ = squared * squared * squared * squared * squared;
    }
    most_visits_ = std::max(most_visits_, ++visits_[last.outcome()]);
    last_visits_[last.outcome()] = ++rounds_;
    const double target = reward + discount_ * (value(last.outcome()) - reward);
    move_towards(q_[then.memory * actions_ + last.own()], target, alpha_);
  }

  void policy(Situation now, std::span<double> chances) const {
    weigh_best(
        chances, [&](int own) { return row(now.memory)[own]; }, 0);
    const double safe = maximin_chance(now.memory);
    const double each = (1 - safe) / std::accumulate(chances.begin(), chances.end(), 0.0);
    for (int own = 0; own < actions_; ++own) {
      chances[own] = each * chances[own] + safe * safe_->policy[own];
    }
  }
  static int remember(int /*memory*/, const Round& last) { return last.outcome(); }
  void learned(Archive& archive) {
    archive(q_, visits_, last_visits_, most_visits_, rounds_, loss_, caution_);
  }
  void probe(Probes& out) const {
    out.add("best value", payoffs_->payoff(*std::max_element(q_.begin(), q_.end())));
    out.add("loss", payoffs_->difference(std::max(loss_, 0.0)));
    out.add("caution", caution_);
  }

 private:
  /// The rate at which a value that earns the security level falls to within `zeta` of it, in
  /// `tolerance / zeta` updates.
  [[nodiscard]] double learning_rate(double tolerance) const {
    constexpr double zeta = 0.075;
    const double kept = std::pow(zeta / (1 - safe_->value + zeta), zeta / tolerance);
    return std::min((1 - kept) / (1 - discount_), 1.0);
  }

  [[nodiscard]] const double* row(int state) const { return &q_[state * actions_]; }
  [[nodiscard]] double best(int state) const {
    return max_over(actions_, [&](int own) { return row(state)[own]; });
  }
  [[nodiscard]] double maximin_chance(int state) const {
    return best(state) > safe_->value ? 0 : caution_;
  }
  [[nodiscard]] double value(int state) const {
    const double safe = maximin_chance(state);
    if (safe == 0) return best(state);
    const std::vector<double>& mixture = safe_->policy;
    return (1 - safe) * best(state) +
           safe * std::inner_product(mixture.begin(), mixture.end(), row(state), 0.0);
  }

  /// Whether no state with about the highest value has come in as many rounds as there are states.
  [[nodiscard]] bool kept_from_best() const {
    constexpr double about = 0.001;
    const int states = static_cast<int>(visits_.size());
    const double recent = max_over(states, [&](int state) {
      return rounds_ - last_visits_[state] < states ? best(state) : 0;
    });
    return recent < *std::max_element(q_.begin(), q_.end()) - about;
  }

  const UnitPayoffs* payoffs_;
  const minimax::Maximin* safe_;
  int actions_;
  double discount_;
  double epsilon_;
  double alpha_;
  double loss_limit_;
  /// [state][action]
  std::vector<double> q_;
  /// [state]: how often it has come, and the last round in which it did.
  std::vector<double> visits_;
  std::vector<double> last_visits_;
  double most_visits_ = 0;
  double rounds_ = 0;
  /// How much less than its security level it has earned in all.
  double loss_ = 0;
  /// The tenth power of the loss over its limit. Once it is 1, it stays.
  double caution_ = 0;
};
TOURNEY_STRATEGY(MQubed, "m-qubed",
                 "An optimistic Q-learner that falls back on its safest (maximin) strategy if its "
                 "payoffs fall too far below what that guarantees.",
                 .source = "Crandall and Goodrich (2011)", .tags = "rivals");

}  // namespace
