// A batch as its callers drive it, a round at a time.
#include <gtest/gtest.h>

#include <deque>

#include "match/batch.hpp"
#include "match/random_cases.hpp"
#include "support/strategies.hpp"

namespace {

using namespace tourney::host;

/// Some repetitions of one pairing, in the lanes of one batch.
struct Stepped {
  Stepped(Rules own_rules, const std::vector<support::Entry>& players, std::uint64_t repetitions)
      : rules(std::move(own_rules)), result(PlayResult::blank(rules, layout, repetitions)) {
    for (const support::Entry& player : players) {
      pairing.seats.push_back(
          &entrants.emplace_back(support::contestant(player.id, player.settings, player.name)));
    }
    batched.emplace(
        BatchedPairing{&pairing, 0, &result, Streams(rules.seed, pairing.seats, false)});
    for (std::uint64_t i = 0; i < repetitions; ++i)
      lanes.push_back({&*batched, i, rules.rounds, has_chance(rules)});
    batch.reset(lanes);
  }

  Rules rules;
  Layout layout{rules};
  RefereeOptions options;
  PlayResult result;
  std::deque<LoadedEntrant> entrants;
  PairingMatches pairing;
  std::optional<BatchedPairing> batched;
  std::vector<Lane> lanes;
  Batch batch{rules, layout, options};
};

TEST(Stepping, AForcedMoveIsPlayedAndAnswered) {
  Rules rules;
  rules.rounds = 6;
  Stepped match(rules, {{"cooperator"}, {"tit-for-tat"}}, 1);
  std::string answers;
  while (!match.batch.done()) {
    match.batch.choose();
    if (match.batch.round() == 2) *match.batch.intended(0) = 1;
    match.batch.step();
    answers += "CD"[*match.batch.executed(1)];
  }
  EXPECT_EQ(answers, "CCCDCC");
  EXPECT_DOUBLE_EQ(Figures(rules).estimate(match.result.tally, 1, Measure::payoff).mean, 17.0 / 6);
}

TEST(Stepping, DroppingLanesChangesNoOtherMatch) {
  constexpr std::uint64_t repetitions = 70;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Cases cases(seed);
    const std::vector<int> shape = cases.among<std::vector<int>>({{2, 2}, {3, 2}, {2, 2, 2}});
    Rules rules = cases.rules(shape);
    rules.record.moves = true;
    const auto players = cases.players(shape);
    const PlayResult whole = support::play(rules, players, repetitions);

    Stepped stepped(rules, players, repetitions);
    std::vector<bool> dropped(repetitions);
    while (!stepped.batch.done()) {
      stepped.batch.choose();
      stepped.batch.step();
      stepped.batch.drop([&](const Lane& lane) {
        dropped[lane.repetition] = cases.below(400) == 0;
        return static_cast<bool>(dropped[lane.repetition]);
      });
    }
    for (std::uint64_t i = 0; i < repetitions; ++i) {
      if (dropped[i]) continue;
      ASSERT_EQ(stepped.result.records[i].moves, whole.records[i].moves) << "seed " << seed;
    }
    EXPECT_EQ(Figures(rules).repetitions(stepped.result.tally),
              std::count(dropped.begin(), dropped.end(), false));
  }
}

}  // namespace
