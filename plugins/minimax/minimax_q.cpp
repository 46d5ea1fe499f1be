// Littman's minimax-Q in a game of one state, where discounting would add a constant to every
// Q-value and change no policy. With more than two players, it takes the others to act as one.
#include <tourney/learning.hpp>
#include <vector>

#include "minimax/maximin.hpp"

namespace {

using namespace tourney;
using namespace tourney::learning;

struct MinimaxQ {
  static constexpr std::array parameters{
      Parameter::real("alpha", 1, 0, 1, "The learning rate."),
      Parameter::real("epsilon", 0.2, 0, 1, "The chance of a uniformly random move.")};

  const UnitPayoffs* payoffs;
  ActionProbes chances;
  double alpha;
  double epsilon;
  std::vector<double> q;
  minimax::Maximin safest;

  static std::uint64_t footprint(const Setup& setup) { return sizeof(double) * setup.outcomes(); }

  explicit MinimaxQ(const Setup& setup)
      : payoffs(setup.keep(UnitPayoffs(setup))),
        chances(setup, "policy"),
        alpha(setup.real("alpha")),
        epsilon(setup.real("epsilon")),
        q(setup.outcomes(), 1),
        safest{std::vector<double>(setup.actions(), 1.0 / setup.actions()), 1} {}

  int act(Random& random) const {
    return random.chance(epsilon) ? random.below(payoffs->actions()) : random.pick(safest.policy);
  }

  void observe(const Round& last) {
    constexpr double solver_precision = 1e-7;
    double& entry = q[last.outcome()];
    const double paid = payoffs->at(last.outcome());
    if (last.opening() || entry == paid) return;
    move_towards(entry, paid, alpha);
    // Q starts at the top payoff and only falls, so a policy that keeps its value stays best.
    if (minimax::against(safest.policy, q, last.others()) < safest.value - solver_precision) {
      safest = minimax::solve(q, payoffs->actions());
    }
  }

  void probe(Probes& out) const {
    out.add("value", payoffs->payoff(safest.value));
    chances.add(out, [&](int own) { return safest.policy[own]; });
  }
};
TOURNEY_STRATEGY(MinimaxQ, "minimax-q",
                 "Learns each joint action's value, and plays the mixture that assures the most.",
                 .source = "Littman (1994)", .tags = "learners");

}  // namespace
