// Strategies that say how long a match they need, or fail to.
#include <cstdlib>
#include <tourney/strategy.hpp>

namespace {

using namespace tourney;

struct Pupil {
  static constexpr std::array parameters{Parameter::integer("warm_up", 300, -2, 1e15, "")};
  static RoundsNeeded rounds_needed(const Parameters& given) {
    const auto rounds = given.integer("warm_up");
    if (rounds == -1) throw std::runtime_error("no idea");
    if (rounds == -2) std::abort();
    return {.match = 10 * rounds, .exploring = rounds};
  }
  explicit Pupil(const Setup& setup) : warm_up(setup.integer("warm_up")) {}
  [[nodiscard]] Action act(Turn turn) const { return turn.round < warm_up ? defect : cooperate; }

  std::int64_t warm_up;
};
TOURNEY_STRATEGY(Pupil, "pupil", "Needs ten times its warm-up.");
TOURNEY_STRATEGY(Pupil, "preset-pupil", "Has a fixed warm-up.", .fixed = {{"warm_up", 70}});

struct Pavlov {
  static int rounds_needed() { return 250; }
  static Action act() { return defect; }
};
TOURNEY_STRATEGY(Pavlov, "pavlov", "Always defects, under a bundled alias.");

}  // namespace
