// Littman's minimax-Q and friend-or-foe Q. With more than two players, they take the others to act
// as one. joint_q.hpp has the update.
#include <algorithm>
#include <array>
#include <vector>

#include "minimax/joint_q.hpp"
#include "minimax/maximin.hpp"

namespace minimax {
namespace {

class MinimaxQ : public JointQ {
 public:
  static constexpr std::array parameters{alpha, epsilon(0.2), epsilon_decay,
                                         discount_parameter.omit_default()};

  /// Q starts at the top payoff, so a joint action that it has not seen costs it nothing.
  explicit MinimaxQ(const Setup& setup, double initial = 1) : JointQ(setup, 1, initial) {}

  void observe(const Round& last) {
    learn(last, [&](Change change) { secure(change); });
  }

 private:
  /// V(s) = max over mixtures of min over the others' choices of Q.
  [[gnu::noinline]] void secure(Change change) {
    constexpr double solver_precision = 1e-7;
    const int stage = change.stage;
    const double earned = against(mixture(stage), table(stage), change.cell % shape(stage).columns);
    // After a fall, a policy that keeps its value is still the best.
    if (!change.rose && earned >= value(stage) - solver_precision) return;
    const Maximin safest = solve(table(stage), shape(stage).rows);
    std::copy(safest.policy.begin(), safest.policy.end(), mixture(stage).begin());
    value(stage) = safest.value;
  }
};
TOURNEY_STRATEGY(MinimaxQ, "minimax-q",
                 "Learns the value of each outcome, and plays the mix of actions that is best in "
                 "the worst case.",
                 .source = "Littman (1994)", .tags = "learners");

class FriendOrFoeQ : public MinimaxQ {
 public:
  static constexpr std::array parameters{
      Parameter::choice("others", "friends", "friends foes",
                        "Whether it expects the others to help it to its best outcome (friends) or "
                        "to do their worst (foes), as minimax-q does."),
      alpha, epsilon(1), epsilon_decay, discount_parameter};

  /// Among friends Q starts at the lowest payoff, so it counts on no help that it has not seen.
  explicit FriendOrFoeQ(const Setup& setup)
      : MinimaxQ(setup, setup.text("others") == "friends" ? 0 : 1),
        friends_(setup.text("others") == "friends"),
        later_choices_(setup.keep(later_choices(setup))) {}

  void observe(const Round& last) {
    if (!friends_) return MinimaxQ::observe(last);
    learn(last, [&](Change change) { coordinate(change.stage); });
  }

 private:
  /// [state]: how many joint choices the players in later seats have.
  static std::vector<int> later_choices(const Setup& setup) {
    std::vector<int> counts(setup.states(), 1);
    for (int state = 0; state < setup.states(); ++state) {
      for (int player = setup.seat() + 1; player < setup.players(); ++player) {
        counts[state] *= setup.moves_in(state, player) ? setup.actions(player) : 1;
      }
    }
    return counts;
  }

  /// V(s) = max over joint actions of Q. Of equals it takes the first in the order of the seats,
  /// which friends agree on.
  void coordinate(int stage) {
    const Stage& part = shape(stage);
    const int later = (*later_choices_)[part.state];
    const auto row = [&](int joint) { return joint / later % part.rows; };
    const auto q = [&](int joint) {
      const int column = joint / (later * part.rows) * later + joint % later;
      return table(stage)[row(joint) * part.columns + column];
    };
    const int best = first_best(part.rows * part.columns, q);
    std::fill(mixture(stage).begin(), mixture(stage).end(), 0);
    mixture(stage)[row(best)] = 1;
    value(stage) = q(best);
  }

  bool friends_;
  const std::vector<int>* later_choices_;
};
TOURNEY_STRATEGY(FriendOrFoeQ, "friend-or-foe-q",
                 "Learns the value of each outcome, and assumes either that the others will help "
                 "it (friends) or that they will do their worst (foes).",
                 .source = "Littman (2001)", .tags = "learners", .aliases = "ffq");

}  // namespace
}  // namespace minimax
