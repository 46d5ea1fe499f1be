#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "match/comparison.hpp"
#include "match/kernels/simd.hpp"
#include "match/naive_referee.hpp"
#include "match/random_cases.hpp"

namespace {

using namespace tourney::host;
using naive::Comparison;
using tourney::host::Game;
using tourney::host::Rules;

TEST(Referee, AgreesWithANaiveOneOnRandomGames) {
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(seed);
    Cases cases(seed);
    const auto& shape = shapes[seed % shapes.size()];
    const Rules rules = cases.rules(shape);
    const auto players = cases.players(shape);
    const std::uint64_t repetitions = cases.among({3, 35});
    Comparison comparison{rules, {}, support::play(rules, players, repetitions).tally};
    for (std::uint64_t i = 0; i < repetitions; ++i)
      comparison.matches.push_back(naive::play(rules, players, i));

    const std::size_t seat = cases.below(shape.size());
    for (int m = 0; m < (rules.game.has_cooperation() ? 6 : 4); ++m) {
      const auto measure = static_cast<Measure>(m);
      comparison.expect_ratio(seat, measure, Window::whole());
      comparison.expect_ratio(seat, measure, Window::last());
      if (!rules.record.curves) continue;
      comparison.expect_ratio(seat, measure,
                              Window::curve(cases.below(comparison.figures.points().size())));
    }
    // Thirds are not the decimals that stand for them, so their totals need not tie.
    const auto& payoffs = rules.game.payoffs[0];
    if (std::all_of(payoffs.begin(), payoffs.end(),
                    [](double p) { return std::fmod(p, 0.25) == 0; })) {
      comparison.expect_wins(seat);
    }
    if (shape == std::vector{2, 2}) comparison.expect_replies(seat);
    comparison.expect_endings();

    Rules recording = rules;
    recording.record.moves = true;
    const MatchRecord moves = support::play(recording, players, repetitions).records.back();
    std::string expected;
    for (const auto& round : comparison.matches.back()) expected += static_cast<char>(round[seat]);
    EXPECT_EQ(moves.repetition, repetitions - 1);
    EXPECT_TRUE(moves.moves[seat] == expected);
  }
}

TEST(Referee, AgreesWithANaiveOneWhereMostOutcomesNeverOccur) {
  const std::vector<int> shape{9, 8, 8};
  std::set<bool> kinds;
  for (std::uint64_t seed = 200; seed < 208; ++seed) {
    SCOPED_TRACE(seed);
    Cases cases(seed);
    const Rules rules = cases.rules(shape);
    ASSERT_TRUE(Layout(rules).sparse);
    kinds.insert(rules.lengths_vary());
    const auto players = cases.players(shape);
    Comparison comparison{rules, {}, support::play(rules, players, 11).tally};
    for (std::uint64_t i = 0; i < 11; ++i)
      comparison.matches.push_back(naive::play(rules, players, i));
    for (int m = 0; m < 4; ++m) {
      for (const Window window : {Window::whole(), Window::last()})
        comparison.expect_ratio(seed % 3, static_cast<Measure>(m), window);
    }
    comparison.expect_endings();
  }
  EXPECT_EQ(kinds.size(), 2) << "matches of one length and of several are read differently";
}

TEST(Referee, TalliesDoNotDependOnWidthOrInstructionSet) {
  const std::vector<std::string> sets = instruction_sets();
  for (std::uint64_t seed = 100; seed < 136; ++seed) {
    SCOPED_TRACE(seed);
    Cases cases(seed);
    const auto& shape = shapes[seed % shapes.size()];
    Rules rules = cases.rules(shape);
    rules.record.probes = seed % 5 == 0;
    const auto players = cases.players(shape);
    const Tally expected = support::play(rules, players, 70).tally;
    EXPECT_EQ(Tally::decode(expected.encode()), expected);
    for (const std::string& set : sets) {
      use_instruction_set(set);
      ASSERT_EQ(instruction_set(), set);
      const RefereeOptions options{.lanes = cases.among({1U, 2U, 3U, 5U, 33U, 64U, 200U})};
      EXPECT_EQ(support::play(rules, players, 70, options).tally, expected) << set;
    }
    use_instruction_set(sets.front());
  }
}

TEST(Referee, AFewLongMatchesTallyAsInAWideBatch) {
  const std::vector<support::Entry> players{
      {"cjal", {{"explore_rounds", 30}, {"epsilon", 0.02}}},
      {"cjal", {{"explore_rounds", 0}}},
      {"q-learner", {{"cooling", 0.97}, {"discount", 0.9}}},
      {"q-learner", {{"exploration", "epsilon-greedy"}, {"epsilon", 0.1}, {"epsilon_decay", 0.99}}},
      {"memory-k", {{"k", 2}, {"index", "21845"}}},
      {"memory-k", {{"k", 5}, {"table", "?????????C C; ?????????D D"}}}};
  for (std::uint64_t seed = 0; seed < 72; ++seed) {
    SCOPED_TRACE(seed);
    Cases cases(seed);
    Rules rules = cases.rules({2, 2});
    rules.rounds = 700;
    rules.end_probability = cases.among({0.0, 0.0, 0.002});
    rules.noise = cases.among({0.0, 0.02});
    const std::vector pair{players[seed % 6], players[seed / 6 % 6]};
    const Tally wide = support::play(rules, pair, 12, {.skip = false}).tally;
    for (const std::uint32_t lanes : {1, 2, 3, 4}) {
      EXPECT_EQ(support::play(rules, pair, 12, {.lanes = lanes, .skip = seed < 36}).tally, wide);
    }
  }
}

TEST(Referee, MembersOfAFamilyShareBatchesWithoutChangingAnything) {
  Rules rules;
  rules.rounds = 3000;
  rules.random_opening = 2;
  const LoadedEntrant follower = support::contestant("q-learner");
  std::deque<LoadedEntrant> leaders;
  std::vector<PairingMatches> fixtures;
  for (int i = 0; i < 60; ++i) {
    const std::string index = std::to_string(i * 1093);
    leaders.push_back(support::contestant("memory-k", {{"index", index.c_str()}}, index));
    fixtures.push_back({{&leaders.back(), &follower}, 0, 3});
  }
  Referee referee(rules, {});
  const std::vector<PlayResult> together = referee.play(fixtures);
  for (std::size_t i = 0; i < fixtures.size(); ++i) {
    const std::vector<PairingMatches> parts{{fixtures[i].seats, 1, 2}, {fixtures[i].seats, 0, 1}};
    Tally sum;
    for (const PairingMatches& part : parts) sum += referee.play({&part, 1})[0].tally;
    EXPECT_EQ(sum, together[i].tally);
  }
}

TEST(Referee, WhatAPluginWritesToSpareLanesReachesNobody) {
  tourney_strategy messy = tourney::testing::find(support::bundled(), "defector");
  messy.act = [](void*, std::uint64_t, std::uint32_t lanes, std::uint8_t* moves) -> tourney_status {
    for (std::uint32_t i = 0; i < lanes || i % TOURNEY_LANE_BLOCK != 0; ++i)
      moves[i] = i < lanes ? 1 : 200;
    return TOURNEY_OK;
  };
  messy.observe = [](void*, const tourney_round* round) -> tourney_status {
    for (std::uint32_t i = round->lanes; i % TOURNEY_LANE_BLOCK != 0; ++i) {
      if (round->moves[0][i] > 1 || round->intended[i] > 1) return TOURNEY_FAILED;
    }
    return TOURNEY_OK;
  };
  const LoadedEntrant first(messy, "defector", {});
  const LoadedEntrant second = support::contestant("q-learner");
  const PairingMatches fixture{{&first, &second}, 0, 70};
  for (const double noise : {0.0, 0.1}) {
    const Rules rules{.end_probability = 0.02, .noise = noise};
    const Tally tidy = support::play(rules, {{"defector"}, {"q-learner"}}, 70).tally;
    for (const std::uint32_t lanes : {0, 1, 3, 6})
      EXPECT_EQ(Referee(rules, {.lanes = lanes}).play({&fixture, 1})[0].tally, tidy);
  }
}

TEST(Referee, ASymmetricPairingGivesTheSameFiguresInEitherSeating) {
  const Rules rules{.end_probability = 0.01, .noise = 0.05, .random_opening = 1};
  const Figures figures(rules);
  const Tally one = support::play(rules, {{"random"}, {"q-learner"}}, 20).tally;
  const Tally other = support::play(rules, {{"q-learner"}, {"random"}}, 20).tally;
  EXPECT_EQ(figures.mean(one, 1, Measure::payoff), figures.mean(other, 2, Measure::payoff));
  EXPECT_EQ(figures.estimate(one, 1, Measure::payoff).se,
            figures.estimate(other, 2, Measure::payoff).se);
}

TEST(Referee, TwoSeatingsThatAreBothPlayedAreIndependent) {
  const Rules rules{.record = {.moves = true}, .several_seat_orders = true};
  EXPECT_TRUE(support::play(rules, {{"random"}, {"defector"}}, 1).records[0].moves[0] !=
              support::play(rules, {{"defector"}, {"random"}}, 1).records[0].moves[1]);
}

TEST(Referee, NoiseHasItsStatedRate) {
  for (const double noise : {0.001, 0.05, 0.7}) {
    const Rules rules{.rounds = 10'000, .noise = noise};
    const Tally tally = support::play(rules, {{"cooperator"}, {"cooperator"}}, 200).tally;
    const Estimate both = Figures(rules).estimate(tally, 3, Measure::mutual_cooperation);
    const double p = (1 - noise) * (1 - noise);
    const double se = std::sqrt(p * (1 - p) / 2e6);
    EXPECT_NEAR(both.mean, p, 4 * se);
    EXPECT_NEAR(both.se.value(), se, 0.25 * se);
  }
}

TEST(Referee, RandomEndingsPoolTheRounds) {
  const Rules rules{.rounds = 0, .end_probability = 0.1};
  const Tally tally = support::play(rules, {{"tit-for-tat"}, {"defector"}}, 20'000).tally;
  const Estimate payoff = Figures(rules).estimate(tally, 1, Measure::payoff);
  EXPECT_NEAR(payoff.mean, 0.9, 4 * payoff.se.value());
}

TEST(Figures, PayoffsOfAnySizeKeepTheirPrecision) {
  const auto estimate = [](double shift, double scale, const char* opponent, double t) {
    const Rules rules{.game = Game::dilemma(shift + 3 * scale, shift, t, shift + scale)};
    const Tally tally = support::play(rules, {{"cooperator"}, {opponent}}, 50).tally;
    return Figures(rules).estimate(tally, 1, Measure::payoff);
  };
  const Estimate plain = estimate(0, 1, "random", 5);
  EXPECT_DOUBLE_EQ(estimate(1e9, 1, "random", 5).se.value(), plain.se.value());
  const Estimate tiny = estimate(0, 1e-9, "random", 1e9);
  EXPECT_NEAR(tiny.mean, plain.mean * 1e-9, 1e-23);
  EXPECT_NEAR(tiny.se.value(), plain.se.value() * 1e-9, 1e-24);
}

TEST(Figures, AProbeOfAnySizeKeepsItsValue) {
  for (const double value : {0.0, 0.1, -0.1, 3e-9, 7.25, -1e13 - 0.75, 0x1p45, 1e17 + 16, -1e27}) {
    ProbeSums sums{0, "", std::vector<Count>(ProbeSums::cells_per_point)};
    sums.add(0, value);
    sums.add(0, NAN);
    EXPECT_EQ(sums.mean(0), value);
  }
}

TEST(Figures, OneRandomRepetitionHasNoErrorAndACertainOneHasZero) {
  const Figures figures({});
  const auto error = [&](const char* id) {
    return figures.estimate(support::play({}, {{id}, {"defector"}}, 1).tally, 1, Measure::payoff)
        .se;
  };
  EXPECT_EQ(error("random"), std::nullopt);
  EXPECT_EQ(error("tit-for-tat"), 0);
}

}  // namespace
