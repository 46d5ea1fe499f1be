// Each learner against a behaviour that its paper reports or proves.
#include <gtest/gtest.h>

#include <cmath>

#include "measures.hpp"

using namespace play;
using support::versus;

TEST(IndependentLearner, CoordinatesOnEitherEquilibrium) {
  const Game game = symmetric(2, {10, 0, 0, 10});
  const int first = endings(game, {"independent-learner"}, 500, {{0, 0}});
  EXPECT_EQ(first + endings(game, {"independent-learner"}, 500, {{1, 1}}), 40);
  EXPECT_NEAR(first, 20, 12);
}

TEST(IndependentLearner, IsScaredOffTheOptimumByPenalties) {
  const auto optimal = [](double k) {
    // A temperature of 16 in the game's units, cooled fast.
    const Entrant learner{"independent-learner",
                          {{"temperature", 16 / (10 - k)}, {"cooling", 0.9}}};
    return endings(team({10, 0, k, 0, 2, 0, k, 0, 10}), learner, 300, {{0, 0}, {2, 2}});
  };
  EXPECT_GE(optimal(0), 35);
  EXPECT_LE(optimal(-100), 5);
}

TEST(WolfPhc, ReachesTheMixedEquilibriumWherePlainHillClimbingCircles) {
  const auto swing = [](double lose_ratio) {
    const Entrant wolf{"wolf-phc", {{"lose_ratio", lose_ratio}, {"alpha", 0.01}, {"delta", 1e-3}}};
    Match match(matching_pennies, {wolf, wolf});
    match.play(50'000);
    double widest = 0;
    for (int stretch = 0; stretch < 30; ++stretch) {
      widest = std::max(widest, std::abs(match.play(5000).share_of(0) - 0.5));
    }
    return widest;
  };
  EXPECT_LT(swing(2), 0.05);
  EXPECT_GT(swing(1), 0.25);
}

TEST(Aspiration, CooperatesWithItselfAndDefectsAgainstADefector) {
  EXPECT_GE(endings(dilemma, {"aspiration"}, 1000, {{0, 0}}), 36);
  EXPECT_EQ(Match(dilemma, {{"aspiration"}, {"defector"}}).play(2000).play(100).share_of(1), 1);
}

// Blackwell's bound on the expectation is the payoffs' range times sqrt(actions / rounds).
TEST(RegretMatching, HasVanishingRegretAgainstAnyOpponent) {
  for (const char* opponent : {"planner", "fictitious-play", "regret-matching", "defector"}) {
    Match match(rock_paper_scissors, {{"regret-matching"}, {opponent}});
    EXPECT_LT(external_regret(rock_paper_scissors, match.play(10'000)), 2 * std::sqrt(3e-4))
        << opponent;
  }
}

TEST(RegretMatching, ConditionalRegretsLeadToACorrelatedEquilibrium) {
  const auto worst_regret = [](const char* kind, int rounds) {
    const Entrant matcher{"regret-matching", {{"regret", kind}}};
    Match match(shapley, {matcher, matcher});
    match.play(rounds);
    double worst = 0;
    for (int pair = 0; pair < 9; ++pair)
      worst = std::max(worst, regret(shapley, match, pair / 3, pair % 3));
    return worst;
  };
  EXPECT_LT(worst_regret("conditional", 200'000), worst_regret("conditional", 2000) / 2);
  EXPECT_GT(worst_regret("unconditional", 200'000), worst_regret("unconditional", 2000) / 2);
}

// Theorem 1: an action that is worse by a gap is tried at most 8 ln(n) / gap^2 + 1 + pi^2/3 times.
TEST(Ucb, TriesAWorseActionALogarithmicNumberOfTimes) {
  const int rounds = 20'000;
  const double gap = 0.3;
  const double tries = Match(dilemma, {{"ucb"}, {"random"}}).play(rounds).share_of(0) * rounds;
  EXPECT_LT(tries, 8 * std::log(rounds) / (gap * gap) + 4.3);
  EXPECT_GT(tries, std::log(rounds) / (gap * gap));
}

TEST(Ucb, TriesEveryActionFirst) {
  Match match(rock_paper_scissors, {{"ucb"}, {"cooperator"}});
  match.play(3);
  for (const int action : {0, 1, 2}) EXPECT_DOUBLE_EQ(match.share_of(action), 1.0 / 3);
}

// Theorem 3.1, for unit payoffs: (e - 1) gamma + K ln(K) / (gamma rounds).
TEST(Exp3, KeepsItsRegretBound) {
  const double bound = 2 * ((std::exp(1) - 1) * 0.03 + 3 * std::log(3) / (0.03 * 10'000));
  for (const char* opponent : {"planner", "defector"}) {
    Match match(rock_paper_scissors, {{"exp3", {{"gamma", 0.03}}}, {opponent}});
    EXPECT_LT(external_regret(rock_paper_scissors, match.play(10'000)), bound) << opponent;
  }
}

// The first stretch leaves D's weight at about exp(-1000) of C's, which no double holds.
TEST(Exp3, ReturnsToAnActionThatItHadAbandoned) {
  const std::string script = std::string(4000, 'C') + std::string(8000, 'D');
  const auto moves = versus("exp3", script, {.params = {{"gamma", 0.5}}, .payoffs = {1, 0, 0, 1}});
  EXPECT_NEAR(std::count(moves.end() - 2000, moves.end(), 'D'), 1500, 80);
}

TEST(MinimaxQ, AssuresTheValueOfAZeroSumGameAgainstAnyOpponent) {
  const Entrant greedy{"minimax-q", {{"epsilon", 0.01}}};
  for (const char* opponent : {"planner", "fictitious-play", "minimax-q"}) {
    Match even(rock_paper_scissors, {{"minimax-q"}, {opponent}});
    EXPECT_NEAR(even.play(1000).play(10'000).payoff(), 0, 0.035) << opponent;
    Match skewed(skewed_pennies, {greedy, {opponent}});
    EXPECT_GT(skewed.play(1000).play(10'000).payoff(), 1.0 / 3 - 0.07) << opponent;
  }
}

TEST(MinimaxQ, FindsTheMixedEquilibriumAtAnyLearningRate) {
  // Rock beats scissors double: the equilibrium is (1/4, 1/2, 1/4).
  const Game game = symmetric(3, {0, -1, 2, 1, 0, -1, -2, 1, 0});
  for (const double alpha : {1.0, 0.3}) {
    Match match(game, {{"minimax-q", {{"alpha", alpha}, {"epsilon_decay", 1}}}, {"random"}});
    match.play(2000).play(10'000);
    EXPECT_NEAR(match.share_of(0), 0.8 / 4 + 0.2 / 3, 0.02);
    EXPECT_NEAR(match.share_of(1), 0.8 / 2 + 0.2 / 3, 0.02);
  }
}

TEST(MinimaxQ, StopsExploringAndThenEarnsItsSecurityLevel) {
  EXPECT_EQ(Match(dilemma, {{"minimax-q"}, {"defector"}}).play(15'000).play(5000).payoff(), 1);
  EXPECT_EQ(Match(chicken, {{"minimax-q"}, {"defector"}}).play(15'000).play(5000).payoff(), 1);
}

TEST(FriendOrFoeQ, FindsTheClimbingGamesOptimumWithAFriendAndItsSafestRowAgainstAFoe) {
  const std::vector<double> table{11, -30, 0, -30, 7, 6, 0, 0, 5};
  const Game climbing{{3, 3}, {table, table}};
  Match friends(climbing, {{"friend-or-foe-q"}, {"friend-or-foe-q"}});
  EXPECT_EQ(friends.play(20'000).play(1000).payoff(), 11);
  Match foes(climbing, {{"friend-or-foe-q", {{"others", "foes"}}}, {"random"}});
  EXPECT_EQ(foes.play(20'000).play(1000).share_of(2), 1);
}

TEST(Bully, WinsChickenAgainstAFollower) {
  Match match(chicken, {{"littman-stone-bully"}, {"fictitious-play"}});
  EXPECT_EQ(match.play(10).play(10).payoff(), 4);
}

TEST(Bully, CommitsToADominatedActionWhenThatPays) {
  const Game game{{2, 2}, {{2, 4, 1, 3}, {1, 0, 0, 1}}};
  EXPECT_EQ(Match(game, {{"littman-stone-bully"}, {"best-response"}}).play(1).play(10).payoff(), 3);
}

TEST(Bully, ExpectsTheWorstOfAnIndifferentFollower) {
  const Game game{{2, 2}, {{9, 0, 2, 2}, {1, 1, 1, 0}}};
  EXPECT_EQ(Match(game, {{"littman-stone-bully"}, {"random"}}).play(10).share_of(1), 1);
}

TEST(Godfather, IsTitForTatInTheDilemma) {
  EXPECT_EQ(versus("godfather", "CDDCCDC", conditions(dilemma, 0)), "CCDDCCD");
  EXPECT_EQ(Match(dilemma, {{"godfather"}, {"planner"}}).play(100).play(100).payoff(), 3);
}

TEST(Godfather, DemandsItsFavouriteAndPunishesWithAMixture) {
  // Battle of the sexes: the opponent's security level is 2/3, against the mixture (2/3, 1/3).
  const Game game{{2, 2}, {{2, 0, 0, 1}, {1, 0, 0, 2}}};
  EXPECT_EQ(Match(game, {{"godfather"}, {"cooperator"}}).play(100).payoff(), 2);
  EXPECT_NEAR(Match(game, {{"godfather"}, {"defector"}}).play(10'000).payoff(1), 2.0 / 3, 0.04);
}

TEST(Godfather, PlaysSafeWhereNoPairIsTargetable) {
  EXPECT_NEAR(Match(skewed_pennies, {{"godfather"}, {"random"}}).play(10'000).share_of(0), 1.0 / 3,
              0.02);
}
