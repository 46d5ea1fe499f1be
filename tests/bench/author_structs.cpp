// Four bundled machines again, as an author would write them.
#include <array>
#include <tourney/strategy.hpp>

namespace {

using namespace tourney;

struct WinStay {
  int next = cooperate;
  [[nodiscard]] int act() const { return next; }
  void observe(const Round& last) { next = last.own() == last.other() ? cooperate : defect; }
};
TOURNEY_STRATEGY(WinStay, "own-win-stay-lose-shift", "Cooperates if both played alike.");

struct Fortress {
  int state = 0;
  int next = defect;
  [[nodiscard]] int act() const { return next; }
  void observe(const Round& last) {
    static constexpr std::array<std::array<int, 2>, 4> then{{{0, 1}, {0, 2}, {0, 3}, {3, 0}}};
    state = then[state][last.other()];
    next = state == 3 ? cooperate : defect;
  }
};
TOURNEY_STRATEGY(Fortress, "own-fortress-4", "Cooperates after the password D, D, D.");

struct Generous {
  bool wronged = false;
  int act(Random& random) const { return wronged && !random.chance(1.0 / 3) ? defect : cooperate; }
  void observe(const Round& last) { wronged = last.other() == defect; }
};
TOURNEY_STRATEGY(Generous, "own-gtft", "Forgives a third of the defections.");

struct Joss {
  Action next = cooperate;
  Action act(Random& random) const {
    return next == defect && !random.chance(0.1) ? defect : cooperate;
  }
  void observe(const Round& last) { next = last.other(); }
};
TOURNEY_STRATEGY(Joss, "own-soft-joss", "Forgives a tenth of the defections.");

}  // namespace
