// Learners with a guarantee: in time they do as well as their best single action would have.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

class RegretMatching {
 public:
  static constexpr std::array parameters{
      Parameter::choice("regret", "unconditional", "unconditional conditional",
                        "Whether it sums regret over all rounds (unconditional), or over those in "
                        "which it played the same move as last time (conditional).")};

  static std::uint64_t footprint(const Setup& setup) {
    return sizeof(double) * setup.actions() * (row_length(setup) + 2);
  }

  explicit RegretMatching(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs(setup))),
        names_(setup, "regret"),
        row_length_(row_length(setup)),
        regrets_(setup.actions() * std::max(row_length_, 1)),
        weights_(setup.actions()) {}

  int act(Random& random) {
    return weigh(previous_, weights_) ? random.pick(weights_) : random.below(payoffs_->actions());
  }

  void policy(Situation now, std::span<double> chances) const {
    if (!weigh(now.memory - 1, chances)) std::fill(chances.begin(), chances.end(), 1);
  }
  /// Its last move plus 1, where the regrets depend on it.
  [[nodiscard]] int remember(int /*memory*/, const Round& last) const {
    return row_length_ > 0 ? last.own() + 1 : 0;
  }
  void start_episode() { previous_ = none; }
  void learned(Archive& archive) { archive(regrets_, rounds_); }

  void observe(const Round& last) {
    if (last.opening()) return;
    // Regret is measured against the intended move. Against the executed one, noise would keep the
    // regret for a worse action above 0.
    previous_ = last.intended();
    const double paid = payoffs_->at(previous_, last.others());
    for (int own = 0; own < payoffs_->actions(); ++own) {
      regrets_[previous_ * row_length_ + own] += payoffs_->at(own, last.others()) - paid;
    }
    ++rounds_;
  }

  void probe(Probes& out) const {
    names_.add(out, [&](int own) {
      return payoffs_->difference(regret(std::max(previous_, 0), own)) / std::max(rounds_, 1.0);
    });
  }

 private:
  static constexpr int none = -1;

  static int row_length(const Setup& setup) {
    return setup.text("regret") == "conditional" ? setup.actions() : 0;
  }
  [[nodiscard]] double regret(int previous, int own) const {
    return regrets_[previous * row_length_ + own];
  }

  /// The weight of each move after `previous`. False says that it has no preference.
  bool weigh(int previous, std::span<double> weights) const {
    if (row_length_ > 0 && previous == none) return false;
    const int actions = payoffs_->actions();
    double total = 0;
    for (int own = 0; own < actions; ++own) {
      const double regretted = regret(previous, own);
      weights[own] = regretted > tie_tolerance * rounds_ ? regretted : 0;
      total += weights[own];
    }
    if (row_length_ == 0 || rounds_ == 0) return total > 0;
    // Inertia: no mean regret exceeds 1, so with mu = actions some chance is left for staying.
    weights[previous] = actions * rounds_ - total;
    return true;
  }

  const UnitPayoffs* payoffs_;
  ActionProbes names_;
  /// Conditional regrets have a row for each action. At 0, all actions share one.
  int row_length_;
  std::vector<double> regrets_;
  std::vector<double> weights_;
  int previous_ = none;
  double rounds_ = 0;
};
TOURNEY_STRATEGY(RegretMatching, "regret-matching",
                 "Plays each action in proportion to its regret: how much more it would have "
                 "earned so far by playing that action.",
                 .source = "Hart and Mas-Colell (2000)", .tags = "learners");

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
