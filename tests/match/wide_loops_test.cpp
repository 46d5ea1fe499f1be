// A struct that draws plays the same in the SDK's vector loops as one lane at a time.
#include <gtest/gtest.h>

#include <tourney/strategy.hpp>

#include "match/kernels/simd.hpp"
#include "match/referee.hpp"
#include "support/strategies.hpp"

namespace {

using tourney::Action;
using tourney::Random;
using tourney::Round;

struct OneFlag {
  bool wronged = false;
  Action act(Random& random) {
    if (wronged && random.chance(0.3)) wronged = false;
    return wronged ? 1 : 0;
  }
  void observe(const Round& last) { wronged |= last.other() == 1; }
};
TOURNEY_STRATEGY(OneFlag, "one-flag", "Holds a grudge for a random time.");

/// Its one byte is a flag only at first. Its chance is at times certain, also before any draw.
struct OneCounter {
  std::uint8_t defections = 0;
  Action act(Random& random) const { return random.chance(defections % 5 / 4.0) ? 1 : 0; }
  void observe(const Round& last) { defections += last.other(); }
};
TOURNEY_STRATEGY(OneCounter, "one-counter", "Defects more often after defections.");

struct DrawsInObserve {
  Action next = 0;
  [[nodiscard]] Action act() const { return next; }
  void observe(const Round& last, Random& random) { next = last.other() & random.below(2); }
};
TOURNEY_STRATEGY(DrawsInObserve, "draws-in-observe", "Forgives half of the defections.");

TEST(WideLoops, ChangeNoTally) {
  using namespace tourney::host;
  const LoadedEntrant opponent = support::contestant("tit-for-tat");
  const Rules rules{.end_probability = 0.01, .noise = 0.05};
  for (const char* id : {"one-flag", "one-counter", "draws-in-observe"}) {
    const LoadedEntrant own = support::contestant(id, {}, id, *tourney_plugin_entry());
    const PairingMatches pairing{{&own, &opponent}, 0, 300};
    const Tally alone = Referee(rules, {.lanes = 1}).play({&pairing, 1})[0].tally;
    for (const std::string& set : instruction_sets()) {
      use_instruction_set(set);
      EXPECT_EQ(Referee(rules, {}).play({&pairing, 1})[0].tally, alone) << id << " on " << set;
    }
    use_instruction_set(instruction_sets().front());
  }
}

}  // namespace
