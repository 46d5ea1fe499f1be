#include <gtest/gtest.h>
#include <tourney/ext/probes.h>

#include <cmath>
#include <map>

#include "support/csv.hpp"
#include "support/matches.hpp"
#include "support/strategies.hpp"

namespace {

using namespace tourney::host;
using tourney::host::Game;
using tourney::host::Rules;
using tourney::testing::Player;

TEST(Cjal, MeetsTheReferenceValues) {
  for (const support::Row& row : support::reference_rows("cjal.csv")) {
    const Rules rules{
        .game = Game::dilemma(row.number("R"), row.number("S"), row.number("T"), row.number("P")),
        .rounds = 10'000,
        .final_window = 1000};
    const auto entry = [&](const std::string& id) {
      if (!id.ends_with("jal")) return support::Entry{id};
      return support::Entry{id, {{"epsilon", row.number("epsilon")}}};
    };
    SCOPED_TRACE(row.at("player") + " " + row.at("opponent") + " " + row.at("P") + " " +
                 row.at("epsilon"));
    const Tally tally =
        support::play(rules, {entry(row.at("player")), entry(row.at("opponent"))}, 512).tally;
    const Figures figures(rules);
    const auto expect = [&](const Estimate& ours, const std::string& column,
                            const std::string& error) {
      EXPECT_NEAR(ours.mean, row.number(column),
                  4.5 * std::hypot(ours.se.value(), row.number(error)) + 1e-5);
    };
    expect(figures.estimate(tally, 1, Measure::payoff), "avg_payoff", "avg_payoff_se");
    expect(figures.estimate(tally, 2, Measure::payoff), "opponent_avg_payoff", "avg_payoff_se");
    expect(figures.estimate(tally, 1, Measure::mutual_cooperation, Window::last()),
           "final_mutual_cooperation", "final_mutual_cooperation_se");
  }
}

TEST(Cjal, IsBlindToItsOpponentsPayoffs) {
  Rules rules{.rounds = 2000, .noise = 0.01, .record = {.moves = true}};
  for (const char* opponent : {"tit-for-tat", "random"}) {
    rules.several_seat_orders = false;
    rules.game.payoffs[1] = {3, 5, 0, 1};
    const PlayResult before = support::play(rules, {{"cjal"}, {opponent}}, 5);
    for (const auto& theirs : {std::vector<double>{3, 6, 0, 1}, {-7, 0, 100, 2}}) {
      rules.game.payoffs[1] = theirs;
      rules.several_seat_orders = true;
      const PlayResult after = support::play(rules, {{"cjal"}, {opponent}}, 5);
      for (std::size_t i = 0; i < 5; ++i)
        EXPECT_TRUE(after.records[i].moves == before.records[i].moves);
    }
  }
}

std::map<std::string, double> probes_after(
    const char* id, const std::vector<tourney::Setting>& settings,
    const std::vector<std::vector<tourney::Action>>& rounds) {
  const tourney_strategy& strategy = tourney::testing::find(support::bundled(), id);
  Player player(strategy, {.params = settings});
  player.prime({0, 0});
  for (const auto& moves : rounds) player.observe(moves);
  const auto& probes =
      *static_cast<const tourney_probes*>(strategy.extension(&strategy, TOURNEY_EXT_PROBES));
  std::vector<double> values(probes.count(player.batch()));
  probes.read(player.batch(), 0, values.data());
  std::map<std::string, double> named;
  for (std::uint32_t i = 0; i < values.size(); ++i)
    named[probes.name(player.batch(), i)] = values[i];
  return named;
}

// CC, CC, CD, DC, DD, DD, DD
const std::vector<std::vector<tourney::Action>> history{{0, 0}, {0, 0}, {0, 1}, {1, 0},
                                                        {1, 1}, {1, 1}, {1, 1}};

TEST(Cjal, FollowsEquation2) {
  auto probes = probes_after("cjal", {}, history);
  EXPECT_DOUBLE_EQ(probes["utility[C]"], 3 * 2 / 3.0);
  EXPECT_DOUBLE_EQ(probes["utility[D]"], (5 + 3 * 1) / 4.0);
  EXPECT_DOUBLE_EQ(probes["Pr(D|C)"], 1 / 3.0);
}

TEST(Cjal, FollowsEquations3And4) {
  auto probes = probes_after("cjal", {{"alpha", 0.5}}, history);
  EXPECT_DOUBLE_EQ(probes["utility[C]"], 2.25 * 2 / 3);
  EXPECT_DOUBLE_EQ(probes["utility[D]"], (2.5 + 0.875 * 3) / 4);
}

TEST(Cjal, WithALagConditionsOnItsEarlierMove) {
  auto probes = probes_after("cjal", {{"lag", 1}}, history);
  EXPECT_DOUBLE_EQ(probes["Pr(C|C)"], 3 / 4.0);
  EXPECT_DOUBLE_EQ(probes["utility[D]"], 1);
}

TEST(Jal, UsesMarginalFrequencies) {
  auto probes = probes_after("jal", {}, history);
  EXPECT_DOUBLE_EQ(probes["Pr(C)"], 3 / 7.0);
  EXPECT_DOUBLE_EQ(probes["utility[D]"], (5 * 3 + 1 * 4) / 7.0);
  EXPECT_DOUBLE_EQ(probes_after("jal", {{"alpha", 0.5}}, history)["utility[D]"],
                   (2.5 * 3 + 0.875 * 4) / 7);
}

std::vector<double> shares_of_moves(const std::vector<double>& payoffs, double epsilon) {
  Player player(tourney::testing::find(support::bundled(), "cjal"),
                {.params = {{"explore_rounds", 0}, {"epsilon", epsilon}},
                 .actions = {4, 1},
                 .payoffs = payoffs});
  std::vector<double> shares(4);
  for (int round = 0; round < 20'000; ++round) {
    const tourney::Action move = player.act();
    player.observe({move, 0});
    shares[move] += 1 / 20'000.0;
    if (round == 3 && epsilon == 0) {
      EXPECT_EQ(std::count(shares.begin(), shares.end(), 0), 0) << "each action is tried first";
    }
  }
  return shares;
}

TEST(Cjal, SpreadsEpsilonOverTheOtherActionsAndBreaksTiesEvenly) {
  const auto exploring = shares_of_moves({1, 2, 9, 3}, 0.3);
  const auto tied = shares_of_moves({5, 1, 5, 5}, 0);
  for (std::size_t a = 0; a < 4; ++a) {
    EXPECT_NEAR(exploring[a], a == 2 ? 0.7 : 0.1, 0.014);
    EXPECT_NEAR(tied[a], a == 1 ? 0 : 1 / 3.0, 0.014);
  }
}

}  // namespace
