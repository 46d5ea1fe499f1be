// Players that reply best to a forecast of the next round, and look no further.
#include <span>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

struct BestResponse {
  const UnitPayoffs* payoffs;

  explicit BestResponse(const Setup& setup) : payoffs(setup.keep(UnitPayoffs(setup))) {}
  int act(Situation now, Random& random) const {
    const auto value = [&](int own) { return payoffs->at(own, now.memory); };
    return any_best(payoffs->actions(), value, random, 0);
  }
  void policy(Situation now, std::span<double> chances) const {
    weigh_best(
        chances, [&](int own) { return payoffs->at(own, now.memory); }, 0);
  }
  static int remember(int /*memory*/, const Round& last) { return last.others(); }
};
TOURNEY_STRATEGY(BestResponse, "best-response", "Plays the best reply to the opponent's last move.",
                 .source = "Cournot (1838)", .tags = "learners");

struct FictitiousPlay {
  const UnitPayoffs* payoffs;
  ActionProbes utilities;
  /// What each action would have earned in all rounds so far.
  std::vector<double> totals;
  double rounds = 0;

  explicit FictitiousPlay(const Setup& setup)
      : payoffs(setup.keep(UnitPayoffs(setup))),
        utilities(setup, "utility"),
        totals(setup.actions()) {}

  int act(Random& random) const {
    const auto total = [&](int own) { return totals[own]; };
    return any_best(payoffs->actions(), total, random, tie_tolerance * rounds);
  }
  void observe(const Round& last) {
    if (last.opening()) return;
    for (int own = 0; own < payoffs->actions(); ++own)
      totals[own] += payoffs->at(own, last.others());
    ++rounds;
  }
  void policy(std::span<double> chances) const {
    weigh_best(
        chances, [&](int own) { return totals[own]; }, tie_tolerance * rounds);
  }
  void learned(Archive& archive) { archive(totals, rounds); }
  void probe(Probes& out) const {
    utilities.add(out,
                  [&](int own) { return payoffs->payoff(totals[own] / std::max(rounds, 1.0)); });
  }
};
TOURNEY_STRATEGY(FictitiousPlay, "fictitious-play",
                 "Plays the best reply to the mix of moves that the opponent has played so far.",
                 .source = "Brown (1951)", .tags = "learners");

}  // namespace
