#include <gtest/gtest.h>

#include <functional>
#include <numeric>

#include "match/kernels/simd.hpp"
#include "match/naive_referee.hpp"
#include "match/random_cases.hpp"

namespace {

using namespace tourney::host;
using naive::Match;
using tourney::host::Game;
using tourney::host::Rules;

double value_of(const Game& game, const std::vector<tourney::Action>& moves, std::size_t seat,
                Measure measure) {
  const std::size_t outcome = naive::outcome_of(game, moves);
  const double own = game.payoffs[seat][outcome];
  if (measure == Measure::payoff) return own;
  if (measure == Measure::cooperation) return moves[seat] == 0 ? 1 : 0;
  if (measure == Measure::mutual_cooperation) return outcome == 0 ? 1 : 0;
  double sum = 0;
  for (std::size_t other = 0; other < game.seats(); ++other) {
    if (other == seat) continue;
    const double theirs = game.payoffs[other][outcome];
    const double sign = own == theirs ? 0 : std::copysign(1, own - theirs);
    sum += measure == Measure::opponent_payoff ? theirs
           : measure == Measure::margin        ? own - theirs
                                               : sign;
  }
  return sum / static_cast<double>(game.seats() - 1);
}

std::size_t final_start(const Rules& rules, const Match& match) {
  const std::size_t window = rules.final_window > 0 ? rules.final_window : match.size() / 10;
  return match.size() - std::clamp<std::size_t>(window, 1, match.size());
}

/// The naive matches of one case, and the real referee's tally of the same.
struct Comparison {
  Rules rules;
  std::vector<Match> matches;
  Tally tally;
  Figures figures{rules};

  void expect_ratio(std::size_t seat, Measure measure, Window window) const {
    std::vector<double> totals;
    std::vector<double> rounds;
    for (const Match& match : matches) {
      std::size_t from = window.kind == Window::Kind::last ? final_start(rules, match) : 0;
      std::size_t to = match.size();
      if (window.kind == Window::Kind::point) {
        from = window.point > 0 ? figures.points()[window.point - 1] : 0;
        to = std::min(to, figures.points()[window.point]);
      }
      if (from >= to) continue;
      totals.push_back(0);
      for (auto r = from; r < to; ++r)
        totals.back() += value_of(rules.game, match[r], seat, measure);
      rounds.push_back(static_cast<double>(to - from));
    }
    const Estimate estimate = figures.estimate(tally, 1U << seat, measure, window);
    if (totals.empty()) {
      EXPECT_TRUE(std::isnan(estimate.mean));
      return;
    }
    const double n = std::accumulate(rounds.begin(), rounds.end(), 0.0);
    const double mean = std::accumulate(totals.begin(), totals.end(), 0.0) / n;
    EXPECT_NEAR(estimate.mean, mean, 1e-12);
    const auto m = static_cast<double>(totals.size());
    ASSERT_EQ(estimate.se.has_value(), m > 1);
    double squares = 0;
    for (std::size_t i = 0; i < totals.size(); ++i)
      squares += std::pow(totals[i] - mean * rounds[i], 2);
    EXPECT_EQ(estimate.matches, totals.size());
    EXPECT_NEAR(std::pow(estimate.se.value_or(0), 2) - estimate.allowance,
                m > 1 ? squares * m / (m - 1) / n / n : 0, 1e-13);
  }

  void expect_wins(std::size_t seat) const {
    double wins = 0;
    for (const Match& match : matches) {
      std::vector<double> totals(rules.game.seats());
      for (const auto& moves : match) {
        for (std::size_t s = 0; s < totals.size(); ++s)
          totals[s] += value_of(rules.game, moves, s, Measure::payoff);
      }
      wins += std::count_if(totals.begin(), totals.end(),
                            [&](double t) { return t > totals[seat] - 1e-9; }) == 1;
    }
    EXPECT_DOUBLE_EQ(figures.wins(tally, 1U << seat).mean, wins / matches.size());
  }

  void expect_replies(std::size_t seat) const {
    std::array<double, 4> chances{};
    std::array<double, 4> cooperated{};
    double good = 0;
    for (const Match& match : matches) {
      int excess = 0;
      for (std::size_t r = 0; r < match.size(); ++r) {
        excess += match[r][1 - seat] - match[r][seat];
        if (r == 0) continue;
        const int before = 2 * match[r - 1][seat] + match[r - 1][1 - seat];
        chances[before] += 1;
        cooperated[before] += match[r][seat] == 0;
      }
      good += excess >= 0;
    }
    EXPECT_DOUBLE_EQ(figures.good_partner(tally, 1U << seat), good / matches.size());
    for (int before = 0; before < 4; ++before) {
      const double rate = figures.cooperation_after(tally, 1U << seat, before);
      EXPECT_TRUE(chances[before] > 0 ? rate == cooperated[before] / chances[before]
                                      : std::isnan(rate));
    }
  }

  void expect_endings() const {
    std::vector<Count> endings(rules.game.outcomes());
    std::vector<Count> firsts(rules.game.outcomes());
    double settled = 0;
    for (const Match& match : matches) {
      ++firsts[naive::outcome_of(rules.game, match[0])];
      std::size_t since = 0;
      for (std::size_t r = 0; r + 10 <= match.size(); ++r) {
        if (match[r] != match[since] && std::count(&match[r], &match[r] + 10, match[r]) == 10)
          since = r;
      }
      const std::size_t start = final_start(rules, match);
      for (std::size_t r = start; r < match.size(); ++r) {
        if (4 * std::count(match.begin() + start, match.end(), match[r]) <
            3.0 * (match.size() - start))
          continue;
        ++endings[naive::outcome_of(rules.game, match[r])];
        settled += 1.0 + (match[r] == match[since] ? since : start);
        break;
      }
    }
    EXPECT_TRUE(std::equal(firsts.begin(), firsts.end(), figures.first_outcomes(tally).begin()));
    EXPECT_TRUE(std::equal(endings.begin(), endings.end(), figures.endings(tally).begin()));
    const auto ended =
        static_cast<double>(std::accumulate(endings.begin(), endings.end(), Count{0}));
    EXPECT_TRUE(ended > 0 ? figures.settle_round(tally) == settled / ended
                          : std::isnan(figures.settle_round(tally)));
  }
};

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
    const MatchMoves moves = support::play(recording, players, repetitions).moves.back();
    std::string expected;
    for (const auto& round : comparison.matches.back()) expected += static_cast<char>(round[seat]);
    EXPECT_EQ(moves.repetition, repetitions - 1);
    EXPECT_TRUE(moves.seats[seat] == expected);
  }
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
      const RefereeOptions options{.lanes = cases.among({1U, 5U, 33U, 64U, 200U})};
      EXPECT_EQ(support::play(rules, players, 70, options).tally, expected) << set;
    }
    use_instruction_set(sets.front());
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
    EXPECT_EQ(Referee(rules, {}).play({&fixture, 1})[0].tally,
              support::play(rules, {{"defector"}, {"q-learner"}}, 70).tally);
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
  EXPECT_TRUE(support::play(rules, {{"random"}, {"defector"}}, 1).moves[0].seats[0] !=
              support::play(rules, {{"defector"}, {"random"}}, 1).moves[0].seats[1]);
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
