// A memory-one player that draws with `uniform`, and so has no table.
#include <array>
#include <tourney/strategy.hpp>

namespace {

using namespace tourney;

struct Tableless {
  static constexpr std::array parameters{
      Parameter::real("cc", 1, 0, 1, "The chance of cooperating after C against C."),
      Parameter::real("cd", 0, 0, 1, "After C against D."),
      Parameter::real("dc", 0, 0, 1, "After D against C."),
      Parameter::real("dd", 0, 0, 1, "After D against D.")};

  std::array<double, 4> chances;
  double chance = 1;

  explicit Tableless(const Setup& setup)
      : chances{setup.real("cc"), setup.real("cd"), setup.real("dc"), setup.real("dd")} {}

  Action act(Random& random) const { return random.uniform() < chance ? cooperate : defect; }
  void observe(const Round& last) { chance = chances[2 * last.own() + last.other()]; }
};

TOURNEY_STRATEGY(Tableless, "tableless", "Memory-one, without a table.",
                 .needs = needs::two_by_two);

}  // namespace
