// AWESOME: Adapt When Everybody is Stationary, Otherwise Move to Equilibrium. It plays in epochs of
// growing length, and after each it tests a hypothesis on both players' frequencies: first that
// they play the equilibrium, and once that has failed, that they are stationary. When the second
// fails too, it starts again.
#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

#include "minimax/nash.hpp"

namespace {

using namespace tourney;
using namespace tourney::learning;

/// A mixed strategy for each player, its own first.
using Profile = std::array<std::vector<double>, 2>;

Profile equilibrium_of(const Setup& setup) {
  return minimax::equilibrium_from(setup.seat(), UnitPayoffs(setup).table(),
                                   UnitPayoffs(setup, setup.payoffs_of(1)).table(), setup.actions())
      .policies;
}

double distance(const Profile& from, const Profile& to) {
  return max_over(2, [&](int player) {
    return max_over(static_cast<int>(from[player].size()), [&](int action) {
      return std::abs(from[player][action] - to[player][action]);
    });
  });
}

class Awesome {
 public:
  static constexpr std::array parameters{
      Parameter::real("epsilon", 0.25, 1e-3, 0.5,
                      "The tolerance of its tests: in its t-th block of rounds, a move's frequency "
                      "may be off by epsilon / t.")};

  /// About three epochs in a game of two actions.
  static RoundsNeeded rounds_needed(const Parameters& given) {
    const double rounds = 300 / std::pow(given.real("epsilon"), 2);
    return {.match = match_after_exploring(rounds, 0).match};
  }

  explicit Awesome(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs(setup))),
        equilibrium_(setup.keep(equilibrium_of(setup))),
        names_(setup, "policy"),
        epsilon_(setup.real("epsilon")),
        counts_{std::vector<double>(setup.actions()), std::vector<double>(setup.replies())},
        previous_(counts_),
        policy_((*equilibrium_)[0]),
        rounds_left_(epoch_length()) {}

  int act(Random& random) const { return random.pick(policy_); }

  void observe(const Round& last, Random& random) {
    if (last.opening()) return;
    ++counts_[0][last.own()];
    ++counts_[1][last.others()];
    if (--rounds_left_ <= 0) end_epoch(random);
  }

  void policy(std::span<double> chances) const {
    std::copy(policy_.begin(), policy_.end(), chances.begin());
  }
  void learned(Archive& archive) {
    archive(counts_, previous_, policy_, phase_, epoch_, rounds_left_);
  }
  void probe(Probes& out) const {
    out.add("epoch", epoch_);
    out.add("at equilibrium", phase_ == Phase::equilibrium ? 1 : 0);
    names_.add_shares(out, policy_);
  }

 private:
  /// In the epoch after it leaves the equilibrium, its own change must not count against anyone.
  enum class Phase { equilibrium, just_left, stationary };

  [[nodiscard]] double tolerance(double epoch) const { return epsilon_ / epoch; }

  /// By Chebyshev's inequality, a true equilibrium passes the test of epoch t with a chance of at
  /// least 2^(-1/t^2). The product of these chances is above 0, which the paper's proofs need.
  [[nodiscard]] double epoch_length() const {
    const double risk = 1 - std::exp2(-1 / (epoch_ * epoch_));
    const double actions = payoffs_->actions() + payoffs_->replies();
    return std::ceil(actions / (risk * tolerance(epoch_) * tolerance(epoch_)));
  }

  void end_epoch(Random& random) {
    const double length = epoch_length();
    for (std::vector<double>& counts : counts_) {
      for (double& count : counts) count /= length;
    }
    if (phase_ == Phase::equilibrium) {
      if (distance(counts_, *equilibrium_) > tolerance(epoch_)) {
        phase_ = Phase::just_left;
        play_only(random.below(payoffs_->actions()));
      }
    } else if (phase_ == Phase::stationary &&
               distance(counts_, previous_) > tolerance(epoch_ - 1)) {
      phase_ = Phase::equilibrium;
      policy_ = (*equilibrium_)[0];
      epoch_ = 0;
    } else {
      phase_ = Phase::stationary;
      reply_best();
    }
    previous_.swap(counts_);
    for (std::vector<double>& counts : counts_) std::fill(counts.begin(), counts.end(), 0);
    ++epoch_;
    rounds_left_ = epoch_length();
  }

  /// It changes its action only for a gain that chance in the frequencies cannot explain.
  void reply_best() {
    const auto value = [&](int own) {
      double sum = 0;
      for (int reply = 0; reply < payoffs_->replies(); ++reply) {
        sum += counts_[1][reply] * payoffs_->at(own, reply);
      }
      return sum;
    };
    const int best = first_best(payoffs_->actions(), value);
    const int present = first_best(payoffs_->actions(), [&](int own) { return policy_[own]; });
    const double margin =
        2 * std::max(payoffs_->actions(), payoffs_->replies()) * tolerance(epoch_);
    if (value(best) > value(present) + margin) play_only(best);
  }

  void play_only(int action) {
    std::fill(policy_.begin(), policy_.end(), 0);
    policy_[action] = 1;
  }

  const UnitPayoffs* payoffs_;
  const Profile* equilibrium_;
  ActionProbes names_;
  double epsilon_;
  /// Each player's moves in this epoch, and its frequencies in the one before.
  Profile counts_;
  Profile previous_;
  std::vector<double> policy_;
  Phase phase_ = Phase::equilibrium;
  /// From 1, since it last started again.
  double epoch_ = 1;
  double rounds_left_;
};
TOURNEY_STRATEGY(Awesome, "awesome",
                 "Plays an equilibrium, or the best reply to an opponent that seems to keep to "
                 "another fixed mix of moves.",
                 .source = "Conitzer and Sandholm (2007)", .tags = "rivals",
                 .needs = needs::two_players | needs::opponent_payoffs);

}  // namespace
