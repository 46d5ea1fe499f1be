#include <gtest/gtest.h>

#include <cmath>

#include "match/random_cases.hpp"

namespace {

using namespace tourney::host;
using support::Entry;
using tourney::host::Game;
using tourney::host::Rules;

/// The share of rounds that were simulated, having checked the tally against playing them all.
double simulated_share(const Rules& rules, const std::vector<Entry>& players,
                       std::uint64_t repetitions) {
  const PlayResult skipped = support::play(rules, players, repetitions);
  const PlayResult full = support::play(rules, players, repetitions, {.skip = false});
  EXPECT_EQ(skipped.tally, full.tally);
  EXPECT_EQ(full.rounds_simulated, Figures(rules).rounds(full.tally));
  return static_cast<double>(skipped.rounds_simulated) / static_cast<double>(full.rounds_simulated);
}

const Entry leader{"memory-k", {{"index", "21845"}}};
const Rules experiment{.rounds = 20'000, .random_opening = 2, .record = {.curves = true}};

TEST(Skipping, ChangesNoTallyOnRandomSpecs) {
  int skipped = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Cases cases(seed);
    const auto& shape = shapes[seed % shapes.size()];
    Rules rules = cases.rules(shape);
    rules.noise = 0;
    rules.rounds = 500 + cases.below(3000);
    rules.end_probability = cases.among({0.0, 0.0, 0.001});
    skipped += simulated_share(rules, cases.players(shape), 12) < 0.5 ? 1 : 0;
  }
  EXPECT_GT(skipped, 30);
}

TEST(Skipping, LeadersAndTheLockedInFollowerSkipMostRounds) {
  for (int index = 0; index < 65'536; index += 1771) {
    const std::string digits = std::to_string(index);
    EXPECT_LT(
        simulated_share(experiment, {{"memory-k", {{"index", digits.c_str()}}}, {"q-learner"}}, 40),
        0.1);
  }
}

TEST(Skipping, StopsWhenPlayCanStillChange) {
  Rules noisy = experiment;
  noisy.noise = 1e-4;
  EXPECT_EQ(simulated_share(noisy, {leader, {"q-learner"}}, 20), 1);
  EXPECT_EQ(simulated_share(experiment, {{"random"}, {"q-learner"}}, 20), 1);
  EXPECT_EQ(
      simulated_share(experiment,
                      {leader, {"q-learner", {{"cooling", 1.0005}, {"temperature", 0.1}}}}, 20),
      1);
  EXPECT_EQ(simulated_share(experiment, {leader, {"q-learner", {{"epsilon", 1e-4}}}}, 20), 1);
  // Values that start too high, or payoffs below zero, make Q fall until the choice flips.
  EXPECT_EQ(simulated_share(experiment, {leader, {"q-learner", {{"initial_q", 1e5}}}}, 20), 1);
  Rules losing = experiment;
  losing.game = Game::dilemma(-3, -6, -1, -5);
  EXPECT_EQ(simulated_share(losing, {leader, {"q-learner"}}, 20), 1);
  Rules probed = experiment;
  probed.record.probes = true;
  EXPECT_EQ(simulated_share(probed, {leader, {"q-learner"}}, 20), 1);
}

TEST(Skipping, StaysExactAgainstAnOpponentWithALongerMemory) {
  Cases cases(1);
  for (int i = 0; i < 40; ++i) {
    std::string table;
    while (table.size() < 256) table += "CD"[cases.below(2)];
    const Entry follower{"q-learner",
                         {{"memory", i % 3},
                          {"discount", cases.among({0.0, 0.9, 0.999})},
                          {"initial_q", cases.among({0, 20})}}};
    simulated_share(experiment, {{"memory-k", {{"k", 4}, {"table", table.c_str()}}}, follower}, 10);
  }
}

// Slow learning keeps leads narrow for long, so a wrong reading ahead would show in many matches.
TEST(Skipping, ReadingDrawsAheadMissesNoStrayMove) {
  Cases cases(2);
  for (int i = 0; i < 30; ++i) {
    const std::string index = std::to_string(cases.below(65'536));
    const Entry follower{"q-learner",
                         {{"alpha", cases.among({0.02, 0.1, 1.0})},
                          {"discount", cases.among({0.97, 0.999, 1.0})},
                          {"temperature", cases.among({2.0, 8.0})},
                          {"cooling", cases.among({0.99, 0.999, 1.0})}}};
    simulated_share({.rounds = 4000, .random_opening = 2},
                    {{"memory-k", {{"index", index.c_str()}}}, follower}, 256);
  }
  // Its lead grows by 0.05 temperatures a round at most, so it is never certain in 330.
  const Entry patient{"q-learner",
                      {{"memory", 0}, {"discount", 1.0}, {"cooling", 1.0}, {"temperature", 2.0}}};
  EXPECT_LT(simulated_share({.rounds = 330}, {{"defector"}, patient}, 256), 1);
}

TEST(Skipping, APairingWithoutChanceIsPlayedOnce) {
  const Rules rules{.rounds = 20, .record = {.moves = true}};
  const PlayResult played = support::play(rules, {{"tit-for-tat"}, {"defector"}}, 1000);
  EXPECT_EQ(played.rounds_simulated, 20U);
  EXPECT_EQ(Figures(rules).repetitions(played.tally), 1000U);
  EXPECT_EQ(played.records.back().repetition, 999U);
  EXPECT_EQ(played.records.back().moves, played.records.front().moves);
}

TEST(Skipping, FindsALongCycleWithTwoLongRuns) {
  const std::string moves = std::string(170, 'C') + std::string(13, 'D');
  for (const std::uint64_t rounds : {100'000, 100'180, 99'999}) {
    const Rules rules{.rounds = rounds, .record = {.curves = true}};
    EXPECT_LT(simulated_share(rules, {{"script", {{"moves", moves.c_str()}}}, {"tit-for-tat"}}, 1),
              0.7);
  }
}

TEST(Skipping, ATrillionRoundsDoNotOverflow) {
  const Rules rules{.game = Game::dilemma(3e9, 1e-9, 5e9, 1), .rounds = 1'000'000'000'000};
  const Tally tally = support::play(rules, {{"tit-for-tat"}, {"defector"}}, 1'000'000'000).tally;
  const Figures figures(rules);
  EXPECT_EQ(figures.rounds(tally), Count{1'000'000'000'000} * 1'000'000'000);
  EXPECT_DOUBLE_EQ(figures.mean(tally, 2, Measure::payoff), 1.005 - 1e-12);

  Rules opened{.rounds = rules.rounds, .random_opening = 1};
  const Tally mixed = support::play(opened, {{"tit-for-tat"}, {"tit-for-tat"}}, 4000).tally;
  const Estimate payoff = Figures(opened).estimate(mixed, 3, Measure::payoff);
  // The openings lead to 3, 1 and, half the time, 2.5.
  EXPECT_NEAR(payoff.mean, 2.25, 4 * 0.75 / std::sqrt(4000));
  EXPECT_NEAR(payoff.se.value(), 0.75 / std::sqrt(4000), 0.001);
}

}  // namespace
