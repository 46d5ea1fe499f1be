// The families that a spec fills in, and what every classic owes the referee.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "support/csv.hpp"
#include "support/matches.hpp"
#include "support/strategies.hpp"

namespace {

using support::versus;
using tourney::Setting;
using tourney::host::Game;
using tourney::host::Measure;
using tourney::host::Rules;
using Payoffs = std::vector<double>;

std::string refusal(const char* id, const std::vector<Setting>& params,
                    const Payoffs& payoffs = {3, 0, 5, 1}) {
  try {
    versus(id, "C", {.params = params, .payoffs = payoffs});
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

#define EXPECT_SAYS(reason, words) EXPECT_NE((reason).find(words), std::string::npos) << (reason)

tourney::host::Automaton automaton(const std::string& id, const Rules& rules = {}) {
  return tourney::host::Referee(rules, {}).automaton(support::contestant(id), 0, 20'000);
}

/// A memory-one strategy's chances of C after CC, CD, DC and DD.
void expect_chances(const char* id, const Game& game, const std::array<double, 4>& chances) {
  const auto table = automaton(id, {.game = game});
  ASSERT_EQ(table.states, 5) << table.reason;
  for (const auto& edge : table.edges) {
    EXPECT_NEAR(table.moves[2 * edge.to], chances.at(edge.outcome), 1e-15) << id;
  }
}

TEST(Machines, AChanceThatOnlyTheLastBitOfADrawDecidesIsExact) {
  for (std::uint64_t key = 1; key < 50; ++key) {
    const double draw = tourney_random_unit(tourney_random_word(key, 0));
    const auto first_move = [&](double chance) {
      return versus("memory-one", "C", {.params = {{"first", chance}}, .key = key});
    };
    EXPECT_EQ(first_move(draw), "D");
    EXPECT_EQ(first_move(std::nextafter(draw, 1)), "C");
  }
}

TEST(StateMachine, StatesTakeOneTwoOrFourExits) {
  const auto play = [](const char* states, const char* script) {
    return versus("finite-state-machine", script, {.params = {{"states", states}}});
  };
  EXPECT_EQ(play("a D b; b C a", "CCDDC"), "CDCDC");
  EXPECT_EQ(play("calm C calm D sore; sore D calm", "CDCCDDC"), "CCDDCDD");
  EXPECT_EQ(play("only C only D only D only C only", "CDCDDC"), "CCDDCD");
}

TEST(StateMachine, FirstMovesAndFinalDefectionsOverrideTheStates) {
  const std::vector<Setting> params{
      {"states", "calm C calm D angry; angry D angry"}, {"first", "D CC"}, {"final_defections", 2}};
  EXPECT_EQ(versus("finite-state-machine", "DCCCCC", {.params = params}), "DCCDDD");
  EXPECT_EQ(versus("finite-state-machine", "CCCCCC", {.params = params}), "DCCCCC");
  EXPECT_EQ(versus("finite-state-machine", "CCCCCC", {.params = params, .rounds = 6}), "DCCCDD");
  EXPECT_EQ(versus("back-stabber", "C", {.rounds = 1}), "D");
}

TEST(StateMachine, BadTablesAreRefusedWithTheCause) {
  const auto reason = [](const char* states) {
    return refusal("finite-state-machine", {{"states", states}});
  };
  EXPECT_SAYS(reason(" ; "), "from 1 to 4096 states");
  EXPECT_SAYS(reason("a C a D"), "'a' needs a move and a next state");
  EXPECT_SAYS(reason("a C b"), "leads to 'b'");
  EXPECT_SAYS(reason("a C a; a D a"), "'a' is listed twice");
  EXPECT_SAYS(reason("a a C"), "'a' for a move");
}

TEST(LookupTable, HistoriesAreOwnMovesThenTheOpponentsOldestFirst) {
  const auto play = [](int own, int other, const char* table, const char* first = "") {
    return versus("lookup-table", "DCCDDC",
                  {.params = {{"own", own}, {"other", other}, {"table", table}, {"first", first}}});
  };
  EXPECT_EQ(play(0, 0, "D"), "DDDDDD");
  EXPECT_EQ(play(0, 2, "C C D D"), "CCDCCD");
  EXPECT_EQ(play(1, 1, "1 0/3 0 2/2"), "CDDDCD");
  EXPECT_EQ(play(1, 0, "CD", "CD"), "CDDDDD");
  EXPECT_EQ(play(6, 6, (std::string(4095, 'D') + "C").c_str()), "DDDDDD");
}

TEST(LookupTable, BadTablesAreRefusedWithTheCause) {
  EXPECT_SAYS(refusal("lookup-table", {{"table", "CDC"}}), "3 moves, but `own` and `other` make 4");
  for (const std::string move : {"1.5", "-0.1", "nan", "0/0", "1/0", "1/", "0.5x", "CX", "c"}) {
    EXPECT_SAYS(refusal("lookup-table", {{"table", ("CDC " + move).c_str()}}), "'" + move + "'");
  }
  EXPECT_SAYS(
      refusal("lookup-table", {{"table", "CDCD"}, {"first", std::string(101, 'C').c_str()}}),
      "may have 100");
}

TEST(ZeroDeterminant, PresetsHaveThePublishedChances) {
  const Game game = Game::dilemma(3, 0, 5, 1);
  expect_chances("zd-extort-2", game, {8.0 / 9, 0.5, 1.0 / 3, 0});
  expect_chances("zd-extort-2-v-2", game, {7.0 / 8, 7.0 / 16, 3.0 / 8, 0});
  expect_chances("zd-extort-3", game, {11.0 / 13, 0.5, 7.0 / 26, 0});
  expect_chances("zd-extortion", game, {0.64, 0.18, 0.28, 0});
  expect_chances("zdgtft-2", game, {1, 1.0 / 8, 1, 0.25});
  expect_chances("zd-gen-2", game, {1, 9.0 / 16, 0.5, 1.0 / 8});
  expect_chances("zd-mischief", game, {0.8, 0.6, 0.1, 0});
  expect_chances("zd-set-2", game, {0.75, 0.25, 0.5, 0.25});
}

TEST(ZeroDeterminant, EnforcesItsLineInAnotherGame) {
  const Rules rules{.game = Game::dilemma(10, -2, 13, 4), .rounds = 20'000};
  const tourney::host::Figures figures(rules);
  const support::Entry enforcer{"zero-determinant", {{"slope", 0.3}, {"baseline", 0.25}}};
  for (const char* opponent : {"cooperator", "defector", "random", "gradual", "gtft"}) {
    const auto tally = support::play(rules, {enforcer, {opponent}}, 64).tally;
    EXPECT_NEAR(figures.mean(tally, 1, Measure::opponent_payoff) - 5.5,
                0.3 * (figures.mean(tally, 1, Measure::payoff) - 5.5), 0.04)
        << opponent;
  }
}

TEST(ZeroDeterminant, IsRefusedWhereNoneExists) {
  EXPECT_SAYS(refusal("zd-gen-2", {}, {5, 4, 0, 1}), "no zero-determinant strategy");
  EXPECT_SAYS(refusal("zd-extort-2", {}, {1, 0, 5, 3}), "no zero-determinant strategy");
  EXPECT_SAYS(refusal("zero-determinant", {{"slope", -1}}), "no zero-determinant strategy");
  EXPECT_SAYS(refusal("zero-determinant", {{"strength", 0}}), "above 0");
}

TEST(Generous, ForgivesAsTheGameAllows) {
  expect_chances("gtft", Game::dilemma(3, 0, 5, 1), {1, 1.0 / 3, 1, 1.0 / 3});
  expect_chances("gtft", Game::dilemma(4, -1, 5, 0), {1, 0.8, 1, 0.8});
  expect_chances("gtft", Game::dilemma(3, 0, 4, 2.5), {1, 1.0 / 3, 1, 1.0 / 3});
  expect_chances("gtft", Game::dilemma(4, 0, 3, 2), {1, 1, 1, 1});
  EXPECT_SAYS(refusal("gtft", {}, {3, 0, 7, 1}), "2R >= T + S");
}

TEST(Machines, PlayAlikeOnEveryInstructionSet) {
  const Rules rules{.noise = 0.1};
  for (const char* id : {"gtft", "capri", "second-by-black", "grudger", "self-steem"}) {
    const auto expected = support::play(rules, {{id}, {"random"}}, 70).tally;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_TRUE(support::play(rules, {{id}, {"random"}}, 70).tally == expected) << id << target;
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Machines, DifferentMembersOfAFamilyShareABatch) {
  const Rules rules{.noise = 0.05};
  const auto opponent = support::contestant("grudger");
  std::vector<tourney::host::LoadedEntrant> members;
  std::vector<tourney::host::PairingMatches> fixtures;
  members.reserve(21);
  for (int i = 0; i <= 20; ++i) {
    members.push_back(support::contestant("memory-one", {{"cd", i / 20.0}}, std::to_string(i)));
    fixtures.push_back({{&members.back(), &opponent}, 0, 3});
  }
  const auto together = tourney::host::Referee(rules, {}).play(fixtures);
  const auto apart = tourney::host::Referee(rules, {.lanes = 1}).play(fixtures);
  for (std::size_t i = 0; i < fixtures.size(); ++i) {
    EXPECT_TRUE(together[i].tally == apart[i].tally) << i;
  }
}

TEST(Machines, DrawOnlyWhenTheMoveIsUncertain) {
  const Rules rules{.rounds = 100'000};
  const auto played = support::play(rules, {{"gtft"}, {"firm-but-fair"}}, 10);
  EXPECT_FALSE(tourney::host::Figures(rules).random(played.tally));
  EXPECT_LT(played.rounds_simulated, 10'000);
}

TEST(Classics, AnOpeningCountsAsRoundsPlayed) {
  for (const char* id : {"grudger", "handshake", "go-by-majority", "gradual"}) {
    tourney::testing::Player player(tourney::testing::find(support::bundled(), id));
    player.prime({tourney::cooperate, tourney::defect});
    EXPECT_EQ(player.act(), tourney::defect) << id;
  }
}

TEST(Classics, SkippingAndBatchingChangeNoResult) {
  const std::vector<Rules> worlds{{.rounds = 1500},
                                  {.rounds = 1500, .reveal = {.rounds = true}},
                                  {.rounds = 600, .random_opening = 3},
                                  {.rounds = 0, .end_probability = 0.02, .noise = 0.05}};
  for (const auto& row : support::reference_rows("axelrod/catalogue.csv")) {
    for (const Rules& rules : worlds) {
      for (const char* opponent : {"cooperator", "defector", "suspicious-tit-for-tat"}) {
        const std::vector<support::Entry> pair{{row.at("id")}, {opponent}};
        EXPECT_TRUE(support::play(rules, pair, 3).tally ==
                    support::play(rules, pair, 3, {.lanes = 2, .skip = false}).tally)
            << row.at("id") << " against " << opponent;
      }
    }
  }
}

TEST(Classics, PlayLegalMovesAfterAnyOpeningInAnyGame) {
  for (const Game& game : {Game::dilemma(3, 0, 5, 1), Game::dilemma(0, 0, 0, 0),
                           Game::dilemma(-1, -3, 0, -2), Game::dilemma(1e12, -1e12, 1e-9, 7)}) {
    for (const std::uint32_t opening : {1, 40}) {
      const Rules rules{.game = game, .rounds = 1200, .noise = 0.1, .random_opening = opening};
      for (const auto& row : support::reference_rows("axelrod/catalogue.csv")) {
        const std::string& id = row.at("id");
        const auto refused = tourney::host::Referee(rules, {}).refusal(support::contestant(id), 0);
        if (refused) {
          EXPECT_TRUE(id == "gtft" || row.at("family") == "zero-determinant") << id << *refused;
        } else {
          EXPECT_NO_THROW(support::play(rules, {{id}, {id}}, 2)) << id;
        }
      }
    }
  }
}

TEST(Classics, ThoseWithBoundedMemoryDescribeThemselves) {
  for (const char* id :
       {"a-pavlov-2006", "a-pavlov-2011", "alexei", "better-and-better", "calculator",
        "contrite-tit-for-tat", "double-resurrection", "first-by-feld", "first-by-nydegger",
        "first-by-tullock", "mem-2", "prober-4", "remorseful-prober", "second-by-grofman",
        "second-by-wm-adams", "short-mem"}) {
    const auto table = automaton(id);
    EXPECT_GT(table.states, 0) << id << ": " << table.reason;
  }
  EXPECT_SAYS(automaton("alexei", {.reveal = {.rounds = true}}).reason, "defects at the end");
}

TEST(BushMosteller, KeepsBothMovesThroughEndlessDisappointment) {
  // S leaves 3/4 of the urge for C, and P 9/10 of that for D. Play settles at the share of C at
  // which both urges fall alike.
  const Rules rules{.rounds = 100'000};
  const auto tally = support::play(rules, {{"bush-mosteller"}, {"defector"}}, 1).tally;
  EXPECT_NEAR(tourney::host::Figures(rules).mean(tally, 1, Measure::cooperation),
              std::log(0.9) / std::log(0.75 * 0.9), 1e-3);
}

}  // namespace
