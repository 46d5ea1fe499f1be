// A small static generator beside megabytes of other static variables.
#include <array>
#include <random>
#include <tourney/strategy.hpp>

struct LargeTable {
  static inline std::array<int, 1 << 21> visits{};
  static inline std::minstd_rand generator{42};

  static int act() {
    ++visits[0];
    return std::bernoulli_distribution(0.5)(generator) ? tourney::defect : tourney::cooperate;
  }
};
TOURNEY_STRATEGY(LargeTable, "large-table", "");
