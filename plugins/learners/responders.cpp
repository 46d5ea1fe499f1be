// Players that reply best to a forecast of the next round, and look no further.
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

struct BestResponse {
  const UnitPayoffs* payoffs;
  int others = 0;

  explicit BestResponse(const Setup& setup) : payoffs(setup.keep(UnitPayoffs(setup))) {}
  int act(Random& random) const {
    const auto value = [&](int own) { return payoffs->at(own, others); };
    return any_best(payoffs->actions(), value, random, 0);
  }
  void observe(const Round& last) { others = last.others(); }
};
TOURNEY_STRATEGY(BestResponse, "best-response", "Replies best to the opponent's last move.",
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
  void probe(Probes& out) const {
    utilities.add(out,
                  [&](int own) { return payoffs->payoff(totals[own] / std::max(rounds, 1.0)); });
  }
};
TOURNEY_STRATEGY(FictitiousPlay, "fictitious-play",
                 "Replies best to the opponent's frequencies so far.", .source = "Brown (1951)",
                 .tags = "learners");

}  // namespace
