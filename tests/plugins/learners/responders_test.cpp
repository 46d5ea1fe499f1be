#include <gtest/gtest.h>

#include "play.hpp"

using namespace play;
using support::versus;

TEST(BestResponse, AnswersTheLastMoveAndAtFirstTheFirstAction) {
  EXPECT_EQ(versus("best-response", "CDCD"), "DDDD");
  EXPECT_EQ(versus("best-response", "CDDCC", {.payoffs = {4, 0, 3, 2}}), "CCDDC");
}

TEST(BestResponse, SplitsTiesEvenly) {
  Match match(symmetric(3, {1, 0, 0, 0, 0, 0, 1, 0, 0}), {{"best-response"}, {"cooperator"}});
  EXPECT_NEAR(match.play(2500).share_of(0), 0.5, 0.04);
  EXPECT_EQ(match.share_of(1), 0);
}

TEST(FictitiousPlay, AnswersTheFrequencies) {
  // C is best while more than 2/3 of the moves were C.
  EXPECT_EQ(versus("fictitious-play", "CCCDDCCCC", {.payoffs = {4, 0, 3, 2}}).substr(1, 5),
            "CCCCD");
}

// Robinson (1951): in a zero-sum game the frequencies converge to an equilibrium.
TEST(FictitiousPlay, FrequenciesReachTheEquilibriumOfAZeroSumGame) {
  const Game skewed{{2, 2}, {{3, -1, -1, 1}, {-3, 1, 1, -1}}};
  Match match(skewed, {{"fictitious-play"}, {"fictitious-play"}});
  EXPECT_NEAR(match.play(20'000).share_of(0), 1.0 / 3, 0.01);
}

TEST(Planner, CooperatesWithTitForTatAndExploitsTheUnresponsive) {
  for (const int memory : {1, 2, 3}) {
    const Entrant planner{"planner", {{"memory", memory}}};
    const int learning = 50 * memory * memory;
    EXPECT_EQ(Match(dilemma, {planner, {"tit-for-tat"}}).play(learning).play(100).share({0, 0}), 1);
    EXPECT_EQ(Match(dilemma, {planner, {"cooperator"}}).play(learning).play(100).payoff(), 5);
    EXPECT_EQ(Match(dilemma, {planner, {"defector"}}).play(learning).play(100).payoff(), 1);
  }
}

TEST(Planner, AlternatesAgainstTitForTatJustWhenThatPaysMore) {
  for (const double temptation : {5.9, 6.1}) {
    Match match(symmetric(2, {3, 0, temptation, 1}), {{"planner"}, {"tit-for-tat"}});
    EXPECT_NEAR(match.play(100).play(100).payoff(), std::max(3.0, temptation / 2), 1e-9);
  }
}

TEST(Planner, BeatsAPredictablePlayerEveryRound) {
  EXPECT_EQ(
      Match(rock_paper_scissors, {{"planner"}, {"best-response"}}).play(200).play(99).payoff(), 1);
}

TEST(Planner, NeedsTheMemoryThatTheOpponentUses) {
  const Entrant script{"script", {{"moves", "CCD"}}};
  const auto earned = [&](int memory) {
    return Match(matching_pennies, {{"planner", {{"memory", memory}}}, script})
        .play(600)
        .play(300)
        .payoff();
  };
  EXPECT_LT(earned(1), 1);
  EXPECT_EQ(earned(2), 1);
}

TEST(Planner, DefectsAgainstRandomPlay) {
  EXPECT_GT(Match(dilemma, {{"planner"}, {"random"}}).play(5000).play(1000).share_of(1), 0.99);
}

TEST(Planner, RefusesAModelThatIsTooLarge) {
  EXPECT_THROW(Match(rock_paper_scissors, {{"planner", {{"memory", 7}}}, {"random"}}),
               std::runtime_error);
}
