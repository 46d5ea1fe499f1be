// Learners with a guarantee: in time they do as well as their best single action would have.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

class RegretMatching {
 public:
  static constexpr std::array parameters{
      Parameter::choice("regret", "unconditional", "unconditional conditional",
                        "Over all rounds, or over those in which it played its last move.")};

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
    const int actions = payoffs_->actions();
    double total = 0;
    for (int own = 0; own < actions; ++own) {
      weights_[own] = regret(own) > tie_tolerance * rounds_ ? regret(own) : 0;
      total += weights_[own];
    }
    if (row_length_ > 0 && rounds_ > 0) {
      // Inertia: no mean regret exceeds 1, so with mu = actions some chance is left for staying.
      weights_[previous_] = actions * rounds_ - total;
    } else if (total == 0) {
      return random.below(actions);
    }
    return random.pick(weights_);
  }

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
    names_.add(out,
               [&](int own) { return payoffs_->difference(regret(own)) / std::max(rounds_, 1.0); });
  }

 private:
  static int row_length(const Setup& setup) {
    return setup.text("regret") == "conditional" ? setup.actions() : 0;
  }
  [[nodiscard]] double regret(int own) const { return regrets_[previous_ * row_length_ + own]; }

  const UnitPayoffs* payoffs_;
  ActionProbes names_;
  /// Conditional regrets have a row for each action. At 0, all actions share one.
  int row_length_;
  std::vector<double> regrets_;
  std::vector<double> weights_;
  int previous_ = 0;
  double rounds_ = 0;
};
TOURNEY_STRATEGY(RegretMatching, "regret-matching",
                 "Plays each action in proportion to its regret at not having played it.",
                 .source = "Hart and Mas-Colell (2000)", .tags = "learners");

class Ucb {
 public:
  static constexpr std::array parameters{Parameter::real(
      "exploration", 2, 0, 1e9, "An action's bonus is sqrt(exploration ln(rounds) / tries).")};

  explicit Ucb(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs(setup))),
        means_(setup, "mean"),
        exploration_(setup.real("exploration")),
        arms_(setup.actions()) {}

  int act(Random& random) const {
    const double bonus = std::sqrt(exploration_ * std::log(std::max(rounds_, 1.0)));
    const auto bound = [&](int own) {
      return arms_[own].tries == 0 ? HUGE_VAL : arms_[own].mean + bonus * arms_[own].width;
    };
    return any_best(payoffs_->actions(), bound, random);
  }

  void observe(const Round& last) {
    if (last.opening()) return;
    Arm& arm = arms_[last.own()];
    const double newest = 1 / ++arm.tries;
    arm.mean += newest * (payoffs_->at(last.outcome()) - arm.mean);
    arm.width = std::sqrt(newest);
    ++rounds_;
  }

  void probe(Probes& out) const {
    means_.add(out, [&](int own) { return payoffs_->payoff(arms_[own].mean); });
  }

 private:
  struct Arm {
    double tries = 0;
    double mean = 0;
    double width = 0;
  };

  const UnitPayoffs* payoffs_;
  ActionProbes means_;
  double exploration_;
  std::vector<Arm> arms_;
  double rounds_ = 0;
};
TOURNEY_STRATEGY(Ucb, "ucb", "Plays the action whose mean payoff has the highest upper bound.",
                 .source = "Auer, Cesa-Bianchi and Fischer (2002)", .tags = "learners",
                 .aliases = "ucb1");

class Exp3 {
 public:
  static constexpr std::array parameters{
      Parameter::real("gamma", 0.1, 1e-9, 1, "The share of uniform play, and the learning rate.")};

  explicit Exp3(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs(setup))),
        names_(setup, "policy"),
        gamma_(setup.real("gamma")),
        logs_(setup.actions()),
        weights_(setup.actions(), 1),
        policy_(setup.actions(), 1.0 / setup.actions()) {}

  int act(Random& random) const { return random.pick(policy_); }

  void observe(const Round& last) {
    if (last.opening()) return;
    const double floor = gamma_ / payoffs_->actions();
    // The policy gives the chance of choosing a move, not of noise executing it.
    const Action own = last.intended();
    logs_[own] += floor * payoffs_->at(last.outcome()) / policy_[own];
    weights_[own] = weight(logs_[own]);
    if (logs_[own] > span) rescale(logs_[own]);
    const double scale = (1 - gamma_) / std::accumulate(weights_.begin(), weights_.end(), 0.0);
    std::transform(weights_.begin(), weights_.end(), policy_.begin(),
                   [&](double weight) { return scale * weight + floor; });
  }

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

  const UnitPayoffs* payoffs_;
  ActionProbes names_;
  double gamma_;
  std::vector<double> logs_;
  std::vector<double> weights_;
  std::vector<double> policy_;
};
TOURNEY_STRATEGY(Exp3, "exp3", "Weights each action by the exponential of its estimated earnings.",
                 .source = "Auer, Cesa-Bianchi, Freund and Schapire (2002)", .tags = "learners");

}  // namespace
