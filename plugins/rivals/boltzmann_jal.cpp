// Claus and Boutilier's joint action learner. `jal` is Banerjee and Sen's, which explores
// otherwise.
#include <algorithm>
#include <cstdint>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

class BoltzmannJal {
 public:
  static constexpr std::array parameters{
      Parameter::real("temperature", 1, 0, 1e9,
                      "How randomly it plays at first (the Boltzmann temperature), with payoffs "
                      "scaled to run from 0 to 1."),
      Parameter::real("cooling", 0.995, 0, 1, "Each round multiplies the temperature by this.")};

  /// It explores until the temperature is a hundredth of the range of its payoffs.
  static RoundsNeeded rounds_needed(const Parameters& given) {
    return match_after_exploring(
        rounds_to_fall(given.real("temperature"), given.real("cooling"), 0.01), 0);
  }
  static std::uint64_t footprint(const Setup& setup) {
    return 2 * sizeof(double) * setup.outcomes();
  }

  explicit BoltzmannJal(const Setup& setup)
      : rewards_(setup),
        names_(setup, "utility"),
        replies_(setup.replies()),
        cooling_(setup.real("cooling")),
        temperature_(std::max(setup.real("temperature"), tie_tolerance)),
        q_(setup.outcomes()),
        tries_(setup.outcomes()),
        counts_(setup.replies()),
        totals_(setup.actions()),
        weights_(setup.actions()) {
    require_moves(setup);
  }

  int act(Random& random) {
    weigh_boltzmann(weights_, totals_, 1 / (temperature_ * std::max(rounds_, 1.0)));
    return random.pick(weights_);
  }

  void observe(const Round& last) {
    if (last.opening()) return;
    const int reply = last.others();
    const double rise = (rewards_.of(last) - q_[last.outcome()]) / ++tries_[last.outcome()];
    q_[last.outcome()] += rise;
    totals_[last.own()] += rise * counts_[reply]++;
    for (std::size_t own = 0; own < totals_.size(); ++own) {
      totals_[own] += q_[own * replies_ + reply];
    }
    ++rounds_;
    temperature_ = std::max(temperature_ * cooling_, tie_tolerance);
  }

  void policy(std::span<double> chances) const {
    weigh_best(
        chances, [&](int own) { return totals_[own]; }, tie_tolerance * rounds_);
  }
  void learned(Archive& archive) { archive(temperature_, q_, tries_, counts_, totals_, rounds_); }
  void probe(Probes& out) const {
    names_.add(out,
               [&](int own) { return rewards_.payoff(totals_[own] / std::max(rounds_, 1.0)); });
  }

 private:
  UnitRewards rewards_;
  ActionProbes names_;
  std::size_t replies_;
  double cooling_;
  double temperature_;
  /// [outcome]: its mean reward, and how often it came.
  std::vector<double> q_;
  std::vector<double> tries_;
  /// [reply]
  std::vector<double> counts_;
  /// [action]: the sum over replies of count times Q. Over `rounds_`, it is the expected value.
  std::vector<double> totals_;
  std::vector<double> weights_;
  double rounds_ = 0;
};
TOURNEY_STRATEGY(BoltzmannJal, "boltzmann-jal",
                 "Learns the value of each outcome and how often the others play each move. It "
                 "favours actions by their expected value, less randomly as time passes.",
                 .source = "Claus and Boutilier (1998)", .tags = "rivals");

}  // namespace
