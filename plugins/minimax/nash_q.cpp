// Hu and Wellman's Nash-Q. joint_q.hpp has the update.
#include <algorithm>
#include <array>

#include "minimax/joint_q.hpp"
#include "minimax/nash.hpp"

namespace minimax {
namespace {

class NashQ : public JointQ {
 public:
  static constexpr std::array parameters{alpha, epsilon(1), epsilon_decay, discount_parameter};

  explicit NashQ(const Setup& setup) : JointQ(setup, 2, 0), seat_(setup.seat()) {}

  void observe(const Round& last) {
    learn(last, [&](Change change) { solve_stage(change.stage); });
  }

 private:
  /// V(s) is each player's payoff at an equilibrium of their Q-values.
  void solve_stage(int stage) {
    const Equilibrium found =
        equilibrium_from(seat_, table(stage, 0), table(stage, 1), shape(stage).rows);
    std::copy(found.policies[0].begin(), found.policies[0].end(), mixture(stage).begin());
    value(stage, 0) = found.values[0];
    value(stage, 1) = found.values[1];
  }

  int seat_;
};
TOURNEY_STRATEGY(NashQ, "nash-q",
                 "Learns the value of each outcome to both players, and plays a Nash equilibrium "
                 "of those values.",
                 .source = "Hu and Wellman (2003)", .tags = "learners",
                 .needs = needs::two_players | needs::opponent_payoffs);

}  // namespace
}  // namespace minimax
