// Bandit learners. They see only their own payoffs, and in time do as well as their best single
// action would have.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

class Ucb {
 public:
  static constexpr std::array parameters{Parameter::real(
      "exploration", 2, 0, 1e9,
      "The size of the bonus, which for each action is sqrt(exploration * ln(rounds) / tries).")};

  explicit Ucb(const Setup& setup)
      : rewards_(setup),
        means_(setup, "mean"),
        exploration_(setup.real("exploration")),
        arms_(setup.actions()) {}

  int act(Random& random) const {
    const double bonus = std::sqrt(exploration_ * std::log(std::max(rounds_, 1.0)));
    const auto bound = [&](int own) {
      return arms_[own].tries == 0 ? HUGE_VAL : arms_[own].mean + bonus * arms_[own].width;
    };
    return any_best(static_cast<int>(arms_.size()), bound, random);
  }

  void observe(const Round& last) {
    if (last.opening()) return;
    Arm& arm = arms_[last.own()];
    const double newest = 1 / ++arm.tries;
    arm.mean += newest * (rewards_.of(last) - arm.mean);
    arm.width = std::sqrt(newest);
    ++rounds_;
  }

  /// Without its bonus, which is its exploration.
  void policy(std::span<double> chances) const {
    weigh_best(chances, [&](int own) { return arms_[own].mean; });
  }
  void learned(Archive& archive) { archive(arms_, rounds_); }

  void probe(Probes& out) const {
    means_.add(out, [&](int own) { return rewards_.payoff(arms_[own].mean); });
  }

 private:
  struct Arm {
    double tries = 0;
    double mean = 0;
    double width = 0;
    void learned(Archive& archive) { archive(tries, mean, width); }
  };

  UnitRewards rewards_;
  ActionProbes means_;
  double exploration_;
  std::vector<Arm> arms_;
  double rounds_ = 0;
};
TOURNEY_STRATEGY(Ucb, "ucb",
                 "Upper confidence bound: plays the action with the highest mean payoff, after "
                 "adding a bonus for actions that it has seldom tried.",
                 .source = "Auer, Cesa-Bianchi and Fischer (2002)", .tags = "learners",
                 .aliases = "ucb1");

class Exp3 {
 public:
  static constexpr std::array parameters{
      Parameter::real("gamma", 0.1, 1e-9, 1,
                      "The chance of a uniformly random move. It is also the learning rate.")};

  explicit Exp3(const Setup& setup)
      : rewards_(setup),
        names_(setup, "policy"),
        gamma_(setup.real("gamma")),
        logs_(setup.actions()),
        weights_(setup.actions(), 1),
        policy_(setup.actions(), 1.0 / setup.actions()) {}

  int act(Random& random) const { return random.pick(policy_); }

  void observe(const Round& last) {
    if (last.opening()) return;
    const double floor = gamma_ / static_cast<double>(policy_.size());
    // The policy gives the chance of choosing a move, not of noise executing it. A round in which
    // it does not move pays for its last choice.
    if (last.moved()) chosen_ = last.intended();
    const int own = chosen_;
    logs_[own] += floor * rewards_.of(last) / policy_[own];
    weights_[own] = weight(logs_[own]);
    if (logs_[own] > span) rescale(logs_[own]);
    const double scale = (1 - gamma_) / std::accumulate(weights_.begin(), weights_.end(), 0.0);
    std::transform(weights_.begin(), weights_.end(), policy_.begin(),
                   [&](double weight) { return scale * weight + floor; });
  }

  /// Without its share of uniform play.
  void policy(std::span<double> chances) const {
    std::copy(weights_.begin(), weights_.end(), chances.begin());
  }
  void start_episode() { chosen_ = 0; }
  void learned(Archive& archive) { archive(logs_, weights_, policy_); }

  void probe(Probes& out) const {
    names_.add(out, [&](int own) { return policy_[own]; });
  }

 private:
  // The weights only grow, so they are kept as logarithms, of which the largest is from 0 to
  // `span`. One that is too small to count can still catch up.
  static constexpr double span = 100;
  static double weight(double log) { return log < -span ? 0 : std::exp(log); }

  void rescale(double largest) {
    for (double& log : logs_) log -= largest;
    std::transform(logs_.begin(), logs_.end(), weights_.begin(), weight);
  }

  UnitRewards rewards_;
  ActionProbes names_;
  double gamma_;
  int chosen_ = 0;
  std::vector<double> logs_;
  std::vector<double> weights_;
  std::vector<double> policy_;
};
TOURNEY_STRATEGY(Exp3, "exp3",
                 "Estimates each action's total payoff from its own payoffs alone, and favours "
                 "actions exponentially by that estimate.",
                 .source = "Auer, Cesa-Bianchi, Freund and Schapire (2002)", .tags = "learners");

}  // namespace
