// Learners that keep a running estimate of what play pays, and ignore the others' moves.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

struct IndependentLearner {
  static constexpr std::array parameters{
      Parameter::real("alpha", 0.1, 0, 1, "The learning rate, or 1/tries while that is more."),
      Parameter::real("temperature", 1, 0, 1e9, "The first temperature, in ranges of its payoffs."),
      Parameter::real("cooling", 0.99, 0, 1, "The factor on the temperature each round.")};

  const UnitPayoffs* payoffs;
  ActionProbes values;
  double alpha;
  double temperature;
  double cooling;
  std::vector<double> q;
  std::vector<double> tries;
  std::vector<double> weights;

  /// It explores until the temperature is a hundredth of the range of its payoffs.
  static RoundsNeeded rounds_needed(const Parameters& given) {
    return match_after_exploring(
        rounds_to_fall(given.real("temperature"), given.real("cooling"), 0.01), 0);
  }

  explicit IndependentLearner(const Setup& setup)
      : payoffs(setup.keep(UnitPayoffs(setup))),
        values(setup, "Q"),
        alpha(setup.real("alpha")),
        temperature(std::max(setup.real("temperature"), tie_tolerance)),
        cooling(setup.real("cooling")),
        q(setup.actions(), 1),
        tries(setup.actions()),
        weights(setup.actions()) {}

  /// Boltzmann exploration, measured from the best value so that nothing overflows.
  int act(Random& random) {
    constexpr double least_exponent = -40;
    const double best = *std::max_element(q.begin(), q.end());
    const double inverse_temperature = 1 / temperature;
    std::transform(q.begin(), q.end(), weights.begin(), [&](double value) {
      const double exponent = (value - best) * inverse_temperature;
      return exponent == 0 ? 1 : exponent < least_exponent ? 0 : std::exp(exponent);
    });
    return random.pick(weights);
  }
  void observe(const Round& last) {
    if (last.opening()) return;
    move_towards(q[last.own()], payoffs->at(last.outcome()),
                 std::max(alpha, 1 / ++tries[last.own()]));
    temperature = std::max(temperature * cooling, tie_tolerance);
  }
  void probe(Probes& out) const {
    values.add(out, [&](int own) { return payoffs->payoff(q[own]); });
  }
};
TOURNEY_STRATEGY(IndependentLearner, "independent-learner",
                 "Learns a value for each of its actions, as if it were alone.",
                 .source = "Claus and Boutilier (1998)", .tags = "learners");

class WolfPhc {
 public:
  static constexpr std::array parameters{
      Parameter::real("alpha", 0.1, 1e-9, 1, "The values' rate is 1 / (1/alpha + round/10000)."),
      Parameter::real("delta", 0.01, 1e-9, 1, "Winning, the policy steps 1 / (1/delta + round)."),
      Parameter::real("lose_ratio", 2, 1, 1e3, "How much longer the step is when losing."),
      Parameter::real("epsilon", 0.05, 0, 1, "The chance of a uniformly random move.")};

  explicit WolfPhc(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs(setup))),
        chances_(setup, "policy"),
        inverse_alpha_(1 / setup.real("alpha")),
        inverse_delta_(1 / setup.real("delta")),
        lose_ratio_(setup.real("lose_ratio")),
        epsilon_(setup.real("epsilon")),
        q_(setup.actions()),
        policy_(setup.actions(), 1.0 / setup.actions()),
        average_(policy_) {}

  int act(Random& random) const {
    return random.chance(epsilon_) ? random.below(payoffs_->actions()) : random.pick(policy_);
  }

  void observe(const Round& last, Random& random) {
    if (last.opening()) return;
    const int actions = payoffs_->actions();
    move_towards(q_[last.own()], payoffs_->at(last.outcome()),
                 1 / (inverse_alpha_ + rounds_ / 1e4));
    const double delta = 1 / (inverse_delta_ + rounds_);
    const double newest = 1 / ++rounds_;
    for (int own = 0; own < actions; ++own)
      average_[own] += newest * (policy_[own] - average_[own]);

    const bool winning = expected_value(policy_) > expected_value(average_);
    const double step = (winning ? delta : lose_ratio_ * delta) / std::max(actions - 1, 1);
    const auto value = [&](int own) { return q_[own]; };
    const int best = any_best(actions, value, random);
    double raised = policy_[best];
    for (int other = 0; other < actions - 1; ++other) {
      double& lowered = policy_[other + static_cast<int>(other >= best)];
      const double moved = std::min(lowered, step);
      lowered -= moved;
      raised += moved;
    }
    policy_[best] = raised;
  }

  void probe(Probes& out) const {
    chances_.add(out, [&](int own) { return policy_[own]; });
  }

 private:
  [[nodiscard]] double expected_value(const std::vector<double>& policy) const {
    return std::inner_product(policy.begin(), policy.end(), q_.begin(), 0.0);
  }

  const UnitPayoffs* payoffs_;
  ActionProbes chances_;
  double inverse_alpha_;
  double inverse_delta_;
  double lose_ratio_;
  double epsilon_;
  std::vector<double> q_;
  std::vector<double> policy_;
  std::vector<double> average_;
  double rounds_ = 0;
};
TOURNEY_STRATEGY(WolfPhc, "wolf-phc",
                 "Moves a mixed policy toward its best action, faster when it is losing.",
                 .source = "Bowling and Veloso (2002)", .tags = "learners");

struct Aspiration {
  static constexpr std::array parameters{
      Parameter::real("aspiration", 1, 0, 1e3, "At first: 0 is its lowest payoff, 1 its highest."),
      Parameter::real("alpha", 0.01, 0, 1, "The rate at which the aspiration follows its payoff.")};

  const UnitPayoffs* payoffs;
  double aspiration;
  double alpha;
  bool satisfied = false;
  Action previous = 0;

  explicit Aspiration(const Setup& setup)
      : payoffs(setup.keep(UnitPayoffs(setup))),
        aspiration(setup.real("aspiration")),
        alpha(setup.real("alpha")) {}

  int act(Random& random) const { return satisfied ? previous : random.below(payoffs->actions()); }
  void observe(const Round& last) {
    if (last.opening()) return;
    const double paid = payoffs->at(last.outcome());
    previous = last.own();
    satisfied = paid >= aspiration;
    move_towards(aspiration, paid, alpha);
  }
  void probe(Probes& out) const { out.add("aspiration", payoffs->payoff(aspiration)); }
};
TOURNEY_STRATEGY(Aspiration, "aspiration",
                 "Repeats a move that met its aspiration, and otherwise moves at random.",
                 .source = "Stimpson and Goodrich (2003), after Karandikar and others (1998)",
                 .tags = "learners", .aliases = "aspiration-learning satisficing");

}  // namespace
