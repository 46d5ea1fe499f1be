#include <span>
#include <tourney/learning.hpp>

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

}  // namespace
