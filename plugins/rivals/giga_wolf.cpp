#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

/// Moves a point whose coordinates add up to 1 or more to the nearest mixed strategy. That lowers
/// every coordinate by one amount, and stops at 0.
void project(std::span<double> point) {
  double cut = -1;
  for (std::size_t before = 0;;) {
    double sum = 0;
    std::size_t above = 0;
    for (const double coordinate : point) {
      sum += coordinate > cut ? coordinate : 0;
      above += coordinate > cut ? 1 : 0;
    }
    if (above == before) break;
    // The cut only rises. Holding it to that keeps rounding from making a loop.
    cut = std::max(cut, (sum - 1) / static_cast<double>(above));
    before = above;
  }
  for (double& coordinate : point) coordinate = std::max(coordinate - cut, 0.0);
}

double squared_distance(const std::vector<double>& from, const std::vector<double>& to) {
  return std::inner_product(from.begin(), from.end(), to.begin(), 0.0, std::plus(),
                            [](double a, double b) { return (a - b) * (a - b); });
}

class GigaWolf {
 public:
  static constexpr std::array parameters{
      Parameter::real("step", 1, 1e-9, 1e3, "The step size in round t is this over sqrt(t).")};

  explicit GigaWolf(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs::against_moves(setup))),
        names_(setup, "policy"),
        step_(setup.real("step")),
        policy_(setup.actions(), 1.0 / setup.actions()),
        baseline_(policy_),
        next_baseline_(policy_) {}

  int act(Random& random) const { return random.pick(policy_); }

  /// The policy and a baseline both climb the gradient, the baseline at a third of the pace. The
  /// policy then moves toward the baseline, by no more than the baseline has just moved.
  void observe(const Round& last) {
    if (last.opening()) return;
    const double step = step_ / std::sqrt(++rounds_);
    for (int own = 0; own < payoffs_->actions(); ++own) {
      const double rise = step * payoffs_->at(own, last.others());
      policy_[own] += rise;
      next_baseline_[own] = baseline_[own] + rise / 3;
    }
    project(policy_);
    project(next_baseline_);
    const double moved = squared_distance(baseline_, next_baseline_);
    const double gap = squared_distance(policy_, next_baseline_);
    const double pull = moved < gap ? std::sqrt(moved / gap) : 1;
    baseline_.swap(next_baseline_);
    for (int own = 0; own < payoffs_->actions(); ++own) {
      move_towards(policy_[own], baseline_[own], pull);
    }
  }

  void policy(std::span<double> chances) const {
    std::copy(policy_.begin(), policy_.end(), chances.begin());
  }
  void learned(Archive& archive) { archive(policy_, baseline_, rounds_); }
  void probe(Probes& out) const { names_.add_shares(out, policy_); }

 private:
  const UnitPayoffs* payoffs_;
  ActionProbes names_;
  double step_;
  std::vector<double> policy_;
  std::vector<double> baseline_;
  std::vector<double> next_baseline_;
  double rounds_ = 0;
};
TOURNEY_STRATEGY(GigaWolf, "giga-wolf",
                 "Shifts its chances along the gradient of its payoff, and faster when a slower "
                 "learner of the same kind would do better.",
                 .source = "Bowling (2004)", .tags = "rivals");

}  // namespace
