#include <gtest/gtest.h>
#include <tourney/ext/probes.h>

#include <cmath>
#include <map>

#include "support/csv.hpp"
#include "support/matches.hpp"
#include "support/strategies.hpp"

namespace {

using namespace tourney::host;
using support::versus;
using tourney::Action;
using tourney::testing::Player;

const tourney_strategy& q_learner() {
  return tourney::testing::find(support::bundled(), "q-learner");
}

TEST(Leaders, MeetTheReferenceValues) {
  const tourney::host::Rules rules{.rounds = 100'000, .random_opening = 2};
  const Figures figures(rules);
  double scores = 0;
  const auto rows = support::reference_rows("leaders.csv");
  for (const support::Row& row : rows) {
    const Tally tally =
        support::play(
            rules,
            {{"memory-k", {{"index", row.at("index").c_str()}}, row.at("index")}, {"q-learner"}},
            500)
            .tally;
    const Estimate half = figures.estimate(tally, 3, Measure::payoff);
    const double error = std::hypot(2 * half.se.value(), row.number("payoff_sum_se"));
    EXPECT_NEAR(2 * half.mean, row.number("payoff_sum"), 4.5 * error + 1e-3) << row.at("index");
    scores += (2 * half.mean - row.number("payoff_sum")) / (error + 1e-6);
    // The reference gives no error for these, and has as many runs as we do.
    for (const auto& [measure, column] : {std::pair{Measure::payoff, "avg_payoff"},
                                          {Measure::relative, "relative_payoff"},
                                          {Measure::mutual_cooperation, "mutual_cooperation"}}) {
      const Estimate ours = figures.estimate(tally, 1, measure);
      EXPECT_NEAR(ours.mean, row.number(column), 5 * std::sqrt(2) * ours.se.value() + 0.02)
          << row.at("index") << column;
    }
  }
  EXPECT_LT(std::abs(scores) / std::sqrt(rows.size()), 4) << "a bias common to all leaders";
}

TEST(MemoryK, NumbersRulesAsThePaperDoes) {
  const std::string script = "CDDCDCCDDD";
  const std::string copied = versus("tit-for-tat", script);
  EXPECT_EQ(versus("memory-k", script, {.params = {{"index", "21845"}}}), copied);
  // Only s1, two rounds of mutual defection, has the top bit.
  EXPECT_EQ(versus("memory-k", "DDDDDDD", {.params = {{"index", "32768"}}}), "DDCDDCD");
  // 0101...01 with 256 digits.
  const char* third =
      "38597363079105398474523661669562635951089994888546854679819194669304376546645";
  EXPECT_EQ(versus("memory-k", script, {.params = {{"k", 4}, {"index", third}}}), copied);
}

TEST(MemoryK, ReadsTables) {
  const std::string script = "CDDCDCCDDD";
  EXPECT_EQ(versus("memory-k", script, {.params = {{"k", 1}, {"table", "CDCD"}}}),
            versus("tit-for-tat", script));
  EXPECT_EQ(versus("memory-k", script, {.params = {{"table", "?D?D D; ???? C"}}}), "CCCDCCCCCD");
}

TEST(MemoryK, RefusesWhatIsNoRule) {
  const std::vector<std::vector<tourney::Setting>> bad{
      {},
      {{"index", "65536"}},
      {{"k", 3}, {"index", "18446744073709551616"}},
      {{"table", "CDCD"}},
      {{"k", 1}, {"table", "CC C; DD D"}},
      {{"k", 1}, {"table", "CDCD"}, {"index", "5"}}};
  for (const auto& params : bad)
    EXPECT_THROW(versus("memory-k", "C", {.params = params}), std::runtime_error);
}

TEST(QLearner, FollowsEquation5InAnyGame) {
  for (const auto& [own, other, memory] : {std::array{2U, 2U, 2U},
                                           {2U, 2U, 0U},
                                           {2U, 3U, 2U},
                                           {3U, 2U, 2U},
                                           {3U, 5U, 1U},
                                           {4U, 2U, 0U},
                                           {15U, 3U, 1U}}) {
    std::vector<double> payoffs;
    while (payoffs.size() < own * other) payoffs.push_back(std::fmod(payoffs.size() * 1.7, 5) - 1);
    Player player(q_learner(),
                  {.params = {{"memory", int(memory)},
                              {"discount", 0.9},
                              {"initial_q", 2},
                              {"exploration", own < 15 ? "boltzmann" : "epsilon-greedy"}},
                   .actions = {own, other},
                   .payoffs = payoffs});
    const auto& probes = *static_cast<const tourney_probes*>(
        q_learner().extension(&q_learner(), TOURNEY_EXT_PROBES));
    std::vector<double> read(probes.count(player.batch()));
    std::map<std::vector<unsigned>, std::vector<double>> q;
    std::vector<unsigned> state(memory);
    const auto row = [&q, actions = own ](const auto& s) -> auto& {
      return q.try_emplace(s, actions, 2.0).first->second;
    };
    for (std::uint64_t round = 0; round < 500; ++round) {
      const Action a = player.act();
      const auto b =
          static_cast<Action>(tourney_random_below(tourney_random_word(1, round / 3), other));
      double& value = row(state)[a];
      state.push_back(a * other + b);
      state.erase(state.begin());
      if (round < 3) {
        player.prime({a, b});
      } else {
        player.observe({a, b});
        value = (1 - 0.1) * value +
                0.1 * (payoffs[a * other + b] +
                       0.9 * *std::max_element(row(state).begin(), row(state).end()));
      }
      probes.read(player.batch(), 0, read.data());
      ASSERT_EQ(std::vector(read.begin() + 1, read.begin() + 1 + own), row(state)) << round;
    }
  }
}

std::vector<double> shares_of_moves(const std::vector<double>& values,
                                    std::vector<tourney::Setting> params) {
  params.insert(params.end(),
                {{"alpha", 0.0}, {"discount", 0.0}, {"informed_start", 1}, {"cooling", 1.0}});
  Player player(q_learner(), {.params = params,
                              .actions = {static_cast<std::uint32_t>(values.size()), 1},
                              .payoffs = values});
  std::vector<double> shares(values.size());
  for (int round = 0; round < 40'000; ++round) {
    const Action move = player.act();
    player.observe({move, 0});
    shares[move] += 1 / 40'000.0;
  }
  return shares;
}

TEST(QLearner, FollowsEquation6) {
  for (const auto& values : {std::vector<double>{1, 4}, {4, 1}, {0, 3, -2, 3}}) {
    const auto shares = shares_of_moves(values, {{"temperature", 2.0}});
    double total = 0;
    for (const double value : values) total += std::exp(value / 2);
    for (std::size_t a = 0; a < values.size(); ++a)
      EXPECT_NEAR(shares[a], std::exp(values[a] / 2) / total, 0.01);
  }
  EXPECT_NEAR(shares_of_moves({7, 7}, {{"temperature", 0.0}})[0], 0.5, 0.01);
  EXPECT_EQ(shares_of_moves({1e15, -1e15}, {{"temperature", 0.0}})[1], 0);
}

TEST(QLearner, ExploresUniformlyWithChanceEpsilon) {
  const auto shares =
      shares_of_moves({1, 1.001, 0}, {{"exploration", "epsilon-greedy"}, {"epsilon", 0.3}});
  EXPECT_NEAR(shares[0], 0.1, 0.01);
  EXPECT_NEAR(shares[1], 0.8, 0.01);
  const auto decayed = shares_of_moves(
      {1, 2}, {{"exploration", "epsilon-greedy"}, {"epsilon", 1.0}, {"epsilon_decay", 0.9995}});
  EXPECT_NEAR(decayed[0] * 40'000, 0.5 / (1 - 0.9995), 120);
}

// The two keep their Q-values in different ways. Whole payoffs and an alpha of 1 make many ties.
TEST(QLearner, GreedyPlayIsBoltzmannAtTemperatureZero) {
  for (const std::size_t actions : {4, 8, 9, 15, 64}) {
    tourney::host::Rules rules{.game = {"", {{}, {"C", "D"}}, {{}, {}}},
                               .rounds = 600,
                               .noise = actions % 2 == 0 ? 0 : 0.05,
                               .random_opening = 1};
    for (std::size_t a = 0; a < actions; ++a) rules.game.actions[0].push_back(std::to_string(a));
    for (auto& payoffs : rules.game.payoffs) {
      while (payoffs.size() < 2 * actions) payoffs.push_back(2 - std::fmod(payoffs.size() * 3, 7));
    }
    for (const std::vector<tourney::Setting>& shared :
         {std::vector<tourney::Setting>{{"memory", 1}, {"epsilon", 0.1}},
          {{"memory", 0}, {"epsilon", 0.2}, {"alpha", 1.0}, {"discount", 0.0}},
          {{"memory", 1}, {"informed_start", true}, {"discount", 0.5}}}) {
      const auto tally = [&](const tourney::Setting& setting) {
        support::Entry learner{"q-learner", shared};
        learner.settings.push_back(setting);
        return support::play(rules, {learner, {"script", {{"moves", "CCCDD"}}}}, 70).tally;
      };
      EXPECT_TRUE(tally({"exploration", "epsilon-greedy"}) == tally({"temperature", 0.0}))
          << actions << " actions";
    }
  }
}

}  // namespace
