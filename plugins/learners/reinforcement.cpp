// Learners that keep a running estimate of what play pays, and ignore the others' moves.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <tourney/learning.hpp>
#include <tourney/stages.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

struct IndependentLearner {
  static constexpr std::array parameters{
      Parameter::real("alpha", 0.1, 0, 1,
                      "The learning rate. An action's nth try uses 1/n if that is larger."),
      Parameter::real("temperature", 1, 0, 1e9,
                      "How randomly it plays at first (the Boltzmann temperature), with payoffs "
                      "scaled to run from 0 to 1."),
      Parameter::real("cooling", 0.99, 0, 1, "Each round multiplies the temperature by this.")};

  UnitRewards rewards;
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
      : rewards(setup),
        values(setup, "Q"),
        alpha(setup.real("alpha")),
        temperature(std::max(setup.real("temperature"), tie_tolerance)),
        cooling(setup.real("cooling")),
        q(setup.actions(), 1),
        tries(setup.actions()),
        weights(setup.actions()) {}

  int act(Random& random) {
    weigh_boltzmann(weights, q, 1 / temperature);
    return random.pick(weights);
  }
  void observe(const Round& last) {
    if (last.opening()) return;
    move_towards(q[last.own()], rewards.of(last), std::max(alpha, 1 / ++tries[last.own()]));
    temperature = std::max(temperature * cooling, tie_tolerance);
  }
  void policy(std::span<double> chances) const {
    weigh_best(chances, [&](int own) { return q[own]; });
  }
  void learned(Archive& archive) { archive(q, tries, temperature); }
  void probe(Probes& out) const {
    values.add(out, [&](int own) { return rewards.payoff(q[own]); });
  }
};
TOURNEY_STRATEGY(IndependentLearner, "independent-learner",
                 "Learns a value for each of its actions, as if it were alone.",
                 .source = "Claus and Boutilier (1998)", .tags = "learners");

class WolfPhc {
 public:
  static constexpr std::array parameters{
      Parameter::real(
          "alpha", 0.1, 1e-9, 1,
          "The first learning rate of its action values. It falls as 1 / (1/alpha + round/10000)."),
      Parameter::real("delta", 0.01, 1e-9, 1,
                      "The first step size of its policy when it is winning. It falls as 1 / "
                      "(1/delta + round)."),
      Parameter::real("lose_ratio", 2, 1, 1e3,
                      "How many times larger the step is when it is losing."),
      Parameter::real("epsilon", 0.05, 0, 1, "The chance of a uniformly random move."),
      discount_parameter.omit_default()};

  static std::uint64_t footprint(const Setup& setup) {
    return Stages(setup).count() * (sizeof(Climb) + 3 * sizeof(double) * setup.actions());
  }

  explicit WolfPhc(const Setup& setup)
      : stages_(setup.keep(Stages(setup))),
        rewards_(setup),
        inverse_alpha_(1 / setup.real("alpha")),
        inverse_delta_(1 / setup.real("delta")),
        lose_ratio_(setup.real("lose_ratio")),
        epsilon_(setup.real("epsilon")),
        discount_(discount_of(setup, *stages_)) {
    for (int stage = 0; stage < stages_->count(); ++stage) {
      const int rows = (*stages_)[stage].rows;
      const std::vector uniform(rows, 1.0 / rows);
      climbs_.push_back({std::vector<double>(rows), uniform, uniform});
    }
  }

  int act(Situation now, Random& random) const {
    const Climb& here = climbs_[stages_->at(now)];
    return random.chance(epsilon_) ? random.below(here.choices()) : random.pick(here.policy);
  }

  void observe(const Round& last, Random& random) {
    if (last.opening()) return;
    Climb& here = climbs_[stages_->of(last)];
    const int choices = here.choices();
    double target = rewards_.of(last);
    if (discount_ > 0) target += discount_ * (climbs_[stages_->after(last)].value() - target);
    move_towards(here.q[choices > 1 ? last.own() : 0], target,
                 1 / (inverse_alpha_ + here.visits / 1e4));
    const double delta = 1 / (inverse_delta_ + here.visits);
    const double newest = 1 / ++here.visits;
    for (int own = 0; own < choices; ++own)
      here.average[own] += newest * (here.policy[own] - here.average[own]);

    const bool winning = here.expected_value(here.policy) > here.expected_value(here.average);
    const double step = (winning ? delta : lose_ratio_ * delta) / std::max(choices - 1, 1);
    const auto value = [&](int own) { return here.q[own]; };
    const int best = any_best(choices, value, random);
    double raised = here.policy[best];
    for (int other = 0; other < choices - 1; ++other) {
      double& lowered = here.policy[other + static_cast<int>(other >= best)];
      const double moved = std::min(lowered, step);
      lowered -= moved;
      raised += moved;
    }
    here.policy[best] = raised;
  }

  void policy(Situation now, std::span<double> chances) const {
    const Climb& here = climbs_[stages_->at(now)];
    std::copy(here.policy.begin(), here.policy.end(), chances.begin());
  }
  [[nodiscard]] int remember(int /*memory*/, const Round& last) const {
    return stages_->remember(last);
  }
  void learned(Archive& archive) { archive(climbs_); }

  void probe(Probes& out) const {
    for (int stage = 0; stages_->count() > 1 && stage < stages_->probed(); ++stage) {
      out.add(stages_->label("value", stage), rewards_.payoff(climbs_[stage].value()));
    }
    stages_->probe_choices(out, "policy",
                           [&](int stage, int own) { return climbs_[stage].policy[own]; });
  }

 private:
  /// What it has learned in one stage. Q is a payoff per round, as 1 - discount weighs the reward.
  struct Climb {
    std::vector<double> q;
    std::vector<double> policy;
    std::vector<double> average;
    double visits = 0;

    [[nodiscard]] int choices() const { return static_cast<int>(q.size()); }
    [[nodiscard]] double value() const { return *std::max_element(q.begin(), q.end()); }
    [[nodiscard]] double expected_value(const std::vector<double>& chances) const {
      return std::inner_product(chances.begin(), chances.end(), q.begin(), 0.0);
    }
    void learned(Archive& archive) { archive(q, policy, average, visits); }
  };

  const Stages* stages_;
  UnitRewards rewards_;
  double inverse_alpha_;
  double inverse_delta_;
  double lose_ratio_;
  double epsilon_;
  double discount_;
  std::vector<Climb> climbs_;
};
TOURNEY_STRATEGY(WolfPhc, "wolf-phc",
                 "Win or learn fast: shifts its chances toward its best action, and faster while "
                 "they earn no more than its average policy would.",
                 .source = "Bowling and Veloso (2002)", .tags = "learners");

struct Aspiration {
  static constexpr std::array parameters{
      Parameter::real("aspiration", 1, 0, 1e3,
                      "Its aspiration at the start: 0 is its lowest payoff, and 1 its highest."),
      Parameter::real("alpha", 0.01, 0, 1, "The rate at which the aspiration follows its payoff.")};

  UnitRewards rewards;
  double aspiration;
  double alpha;
  int actions;

  explicit Aspiration(const Setup& setup)
      : rewards(setup),
        aspiration(setup.real("aspiration")),
        alpha(setup.real("alpha")),
        actions(setup.actions()) {}

  int act(Situation now, Random& random) const {
    return now.memory > 0 ? now.memory - 1 : random.below(actions);
  }
  void observe(const Round& last) {
    if (!last.opening()) move_towards(aspiration, rewards.of(last), alpha);
  }

  static void policy(Situation now, std::span<double> chances) {
    if (now.memory == 0) return std::fill(chances.begin(), chances.end(), 1);
    chances[now.memory - 1] = 1;
  }
  /// The move that satisfied it plus 1, or 0.
  [[nodiscard]] int remember(int /*memory*/, const Round& last) const {
    return !last.opening() && rewards.of(last) >= aspiration ? last.own() + 1 : 0;
  }
  void learned(Archive& archive) { archive(aspiration); }
  void probe(Probes& out) const { out.add("aspiration", rewards.payoff(aspiration)); }
};
TOURNEY_STRATEGY(Aspiration, "aspiration",
                 "Repeats a move that paid at least its aspiration, a moving average of its "
                 "payoffs. Otherwise it moves at random.",
                 .source = "Stimpson and Goodrich (2003), after Karandikar and others (1998)",
                 .tags = "learners", .aliases = "aspiration-learning satisficing");

}  // namespace
