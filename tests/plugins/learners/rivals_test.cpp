// The learners with the tag `rivals`, against their equations written out plainly, and against what
// their papers prove or report.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>

#include "measures.hpp"

using namespace play;

namespace {

using Vector = std::vector<double>;
using tourney::testing::Player;

/// Three actions against two, already from 0 to 1.
const Vector table{0.9, 0, 0.2, 1, 0.6, 0.5};
const Game battle{{2, 2}, {{2, 0, 0, 1}, {1, 0, 0, 2}}};

Vector shares(Vector weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

double chance_of(Player& player, int action) {
  const tourney_policy& policy = player.policy();
  if (policy.choices == nullptr || policy.choices[0] == TOURNEY_MIXED_MOVE)
    return policy.chances[action];
  return policy.choices[0] == action ? 1 : 0;
}

/// Plays against a coin. After each round the learner's policy must be what `update` returns.
void expect_policies(const Entrant& learner,
                     const std::function<Vector(int own, const Vector& paid)>& update) {
  Player player(tourney::testing::find(support::bundled(), learner.id),
                {.params = learner.params, .actions = {3, 2}, .payoffs = table});
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const tourney::Action own = player.act();
    const auto reply = static_cast<tourney::Action>(random() % 2);
    player.observe({own, reply});
    const Vector expected = update(own, {table[reply], table[2 + reply], table[4 + reply]});
    for (int action = 0; action < 3; ++action) {
      ASSERT_NEAR(chance_of(player, action), expected[action], 1e-7) << "round " << round;
    }
  }
}

/// The nearest mixed strategy, by bisection.
Vector nearest_mixture(const Vector& point) {
  Vector cut(point.size());
  double low = -2;
  double high = 1e3;
  for (int step = 0; step < 70; ++step) {
    const double middle = (low + high) / 2;
    for (std::size_t i = 0; i < cut.size(); ++i) cut[i] = std::max(point[i] - middle, 0.0);
    (std::accumulate(cut.begin(), cut.end(), 0.0) > 1 ? low : high) = middle;
  }
  return cut;
}

Vector plus(Vector sum, double factor, const Vector& term) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
  return sum;
}

double length(const Vector& vector) { return std::hypot(vector[0], vector[1], vector[2]); }

/// The first seat's payoff after these rounds, as a mean over 20 runs.
double final_payoff(const Game& game, const std::vector<Entrant>& players, int rounds) {
  double total = 0;
  for (int seed = 0; seed < 20; ++seed) {
    total += Match(game, players, seed).play(rounds).play(100).payoff();
  }
  return total / 20;
}

}  // namespace

TEST(Hedge, MultipliesEachWeightByBetaToTheLoss) {
  Vector weights(3, 1);
  expect_policies({"hedge", {{"beta", 0.8}}}, [&](int, const Vector& paid) {
    for (int own = 0; own < 3; ++own) weights[own] *= std::pow(0.8, 1 - paid[own]);
    return shares(weights);
  });
}

// Theorem 2: its loss is at most (L ln(1/beta) + ln N) / (1 - beta), where the best action's is L.
TEST(Hedge, KeepsItsLossBound) {
  const double rounds = 20'000;
  for (const char* opponent : {"planner", "fictitious-play", "defector"}) {
    Match match(rock_paper_scissors, {{"hedge"}, {opponent}});
    const double loss = rounds * (1 - match.play(rounds).payoff()) / 2;
    const double least = loss - rounds * external_regret(rock_paper_scissors, match) / 2;
    // The bound is on the mean over its own draws, and against `defector` it is almost tight.
    const double chance = 3 * std::sqrt(loss);
    EXPECT_LT(loss, (least * std::log(1 / 0.9) + std::log(3)) / 0.1 + chance) << opponent;
  }
}

TEST(GigaWolf, FollowsItsFourEquations) {
  Vector x(3, 1.0 / 3);
  Vector z = x;
  double round = 0;
  expect_policies({"giga-wolf", {{"step", 0.5}}}, [&](int, const Vector& paid) {
    const double step = 0.5 / std::sqrt(++round);
    const Vector climbed = nearest_mixture(plus(x, step, paid));
    const Vector next = nearest_mixture(plus(z, step / 3, paid));
    const Vector gap = plus(next, -1, climbed);
    x = plus(climbed, std::min(1.0, length(plus(next, -1, z)) / length(gap)), gap);
    z = next;
    return x;
  });
}

// Theorem 1: the regret is at most 2 sqrt(T) + actions (2 sqrt(T) - 1), for payoffs up to 1.
TEST(GigaWolf, KeepsItsRegretBound) {
  for (const char* opponent : {"planner", "fictitious-play", "giga-wolf", "defector"}) {
    Match match(rock_paper_scissors, {{"giga-wolf"}, {opponent}});
    EXPECT_LT(external_regret(rock_paper_scissors, match.play(10'000)) / 2, 797.0 / 10'000)
        << opponent;
  }
}

// Theorem 2: against plain gradient ascent, both strategies reach an equilibrium. It assumes exact
// gradients, so here the joint move of two other seats stands for the opponent's mixture.
TEST(GigaWolf, ReachesTheMixedEquilibriumAgainstGradientAscent) {
  constexpr int side = 90;
  constexpr int levels = side * side;
  // Each has the chance 1/3 of its first action at the equilibrium of `skewed_pennies`.
  Vector payoffs(2 * levels);
  for (int level = 0; level < levels; ++level) {
    const double chance = level / (levels - 1.0);
    payoffs[level] = 4 * chance - 1;
    payoffs[levels + level] = 1 - 2 * chance;
  }
  Player player(tourney::testing::find(support::bundled(), "giga-wolf"),
                {.actions = {2, side, side}, .payoffs = payoffs});
  double own = 0.5;
  double other = 0.9;
  for (int round = 1; round <= 5000; ++round) {
    const auto level = std::lround(other * (levels - 1));
    player.observe({player.act(), static_cast<tourney::Action>(level / side),
                    static_cast<tourney::Action>(level % side)});
    other = std::clamp(other + (2 - 6 * own) / 8 / std::sqrt(round), 0.0, 1.0);
    own = chance_of(player, 0);
  }
  EXPECT_NEAR(own, 1.0 / 3, 0.002);
  EXPECT_NEAR(other, 1.0 / 3, 0.002);
}

TEST(Ewa, FollowsItsTwoEquations) {
  Vector attractions(3);
  double experience = 4;
  const Entrant ewa{"ewa",
                    {{"delta", 0.3}, {"phi", 0.9}, {"rho", 0.7}, {"lambda", 2}, {"experience", 4}}};
  expect_policies(ewa, [&](int played, const Vector& paid) {
    Vector weights;
    for (int own = 0; own < 3; ++own) {
      attractions[own] =
          (0.9 * experience * attractions[own] + (0.3 + 0.7 * (own == played)) * paid[own]) /
          (0.7 * experience + 1);
      weights.push_back(std::exp(2 * attractions[own]));
    }
    experience = 0.7 * experience + 1;
    return shares(weights);
  });
}

TEST(Ewa, HasBeliefLearningAndReinforcementAsSpecialCases) {
  Vector totals(3);
  double rounds = 0;
  const auto logit = [&](double factor) {
    return shares(
        {std::exp(factor * totals[0]), std::exp(factor * totals[1]), std::exp(factor * totals[2])});
  };
  expect_policies({"ewa", {{"delta", 1}, {"phi", 1}, {"rho", 1}, {"experience", 0}}},
                  [&](int, const Vector& paid) {
                    totals = plus(totals, 1, paid);
                    return logit(10 / ++rounds);
                  });
  totals = Vector(3);
  expect_policies({"ewa", {{"delta", 0}, {"phi", 1}, {"rho", 0}, {"lambda", 0.05}}},
                  [&](int own, const Vector& paid) {
                    totals[own] += paid[own];
                    return logit(0.05);
                  });
}

TEST(RothErev, ReinforcesForgetsAndExperiments) {
  Vector propensities(3, 2);
  expect_policies({"roth-erev", {{"strength", 6}, {"forgetting", 0.1}, {"experimentation", 0.2}}},
                  [&](int played, const Vector& paid) {
                    for (int own = 0; own < 3; ++own) {
                      propensities[own] =
                          0.9 * propensities[own] + (own == played ? 0.8 : 0.1) * paid[played];
                    }
                    return shares(propensities);
                  });
}

// Without forgetting, the odds of an action that pays half as much fall as 1 / sqrt(rounds).
TEST(RothErev, LearnsByAPowerLaw) {
  const Game game{{3, 1}, {{1, 0.5, 0}, {0, 0, 0}}};
  const Entrant basic{"roth-erev", {{"strength", 30}, {"forgetting", 0}, {"experimentation", 0}}};
  double early = 0;
  double late = 0;
  for (int seed = 0; seed < 20; ++seed) {
    Match match(game, {basic, {"random"}}, seed);
    early += match.play(1000).play(1000).share_of(1);
    late += match.play(14'000).play(16'000).share_of(1);
  }
  EXPECT_NEAR(early / late, 4, 0.8);
}

TEST(BoltzmannJal, WeighsItsValuesByTheOthersFrequencies) {
  // Against C, which comes 3 times in 4, action 0 is worth 0.675, 1 is worth 0.4 and 2 is 0.575.
  Player player(
      tourney::testing::find(support::bundled(), "boltzmann-jal"),
      {.params = {{"temperature", 0.2}, {"cooling", 1}}, .actions = {3, 2}, .payoffs = table});
  Vector played(3);
  for (int round = 0; round < 40'000; ++round) {
    const tourney::Action own = player.act();
    ++played[own];
    player.observe({own, static_cast<tourney::Action>(round % 4 == 3)});
  }
  const Vector expected =
      shares({std::exp(0.675 / 0.2), std::exp(0.4 / 0.2), std::exp(0.575 / 0.2)});
  for (int own = 0; own < 3; ++own) EXPECT_NEAR(played[own] / 40'000, expected[own], 0.01);
}

// Claus and Boutilier's learners climb from 5 through 6 to the equilibrium of 7, and not to 11.
TEST(BoltzmannJal, EndsAtAnEquilibriumOfATeamGameThatNeedNotBeTheBest) {
  const Game climbing = team({11, -30, 0, -30, 7, 6, 0, 0, 5});
  Match match(climbing, {{"boltzmann-jal"}, {"boltzmann-jal"}});
  match.play(1000).play(40'000);
  Vector climb;
  for (const int outcome : match.outcomes()) {
    const double paid = climbing.payoffs[0][outcome];
    if (std::count(climb.begin(), climb.end(), paid) == 0) climb.push_back(paid);
  }
  EXPECT_EQ(match.play(100).payoff(), 7);
  EXPECT_EQ(climb, Vector({5, 6, 7}));
  EXPECT_EQ(endings(symmetric(2, {10, 0, 0, 10}), {"boltzmann-jal"}, 1000, {{0, 0}, {1, 1}}), 40);
}

// Its own change of action makes it start again, so it rests only once its random action is the
// best.
TEST(Awesome, LearnsTheBestReplyToAStationaryOpponent) {
  const Game game{{2, 2}, {{10, 0, 0, 1}, {0, 1, 1, 0}}};
  for (int seed = 0; seed < 3; ++seed) {
    for (const char* opponent : {"cooperator", "random"}) {
      Match match(game, {{"awesome"}, {opponent}}, seed);
      EXPECT_EQ(match.play(200'000).play(40'000).share_of(0), 1) << opponent;
    }
  }
}

TEST(Awesome, PlaysOneEquilibriumWithItself) {
  Match mixed(skewed_pennies, {{"awesome"}, {"awesome"}});
  mixed.play(30'000);
  EXPECT_NEAR(mixed.share({0, 0}), 1.0 / 9, 0.01);
  EXPECT_NEAR(mixed.share({1, 1}), 4.0 / 9, 0.01);
  EXPECT_EQ(endings(battle, {"awesome"}, 2000, {{0, 0}, {1, 1}}), 40);
}

// Its epochs end after 128, 1,737 and 9,509 rounds. The opponent changes between the last two.
TEST(Awesome, ReturnsToTheEquilibriumWhenTheOpponentChanges) {
  const std::string script = std::string(1737, 'C') + std::string(7772 + 128, 'D');
  const std::string moves = support::versus("awesome", script, conditions(matching_pennies, 0));
  const auto defections = [&](int from, int to) {
    return std::count(moves.begin() + from, moves.begin() + to, 'D');
  };
  EXPECT_NEAR(defections(0, 128), 64, 20);
  EXPECT_EQ(defections(1737, 9509), 0);
  EXPECT_NEAR(defections(9509, 9509 + 128), 64, 20);
}

TEST(MQubed, EarnsItsSecurityLevelInTheEnd) {
  const Entrant quick{"m-qubed", {{"tolerance", 20}}};
  for (const char* opponent : {"planner", "s-plus-plus", "fictitious-play"}) {
    Match match(skewed_pennies, {quick, {opponent}});
    EXPECT_GT(match.play(30'000).play(30'000).payoff(), 1.0 / 3 - 0.03) << opponent;
  }
  // Its exploring fades, and never ends.
  EXPECT_GT(Match(dilemma, {quick, {"defector"}}).play(50'000).play(1000).payoff(), 0.99);
}

TEST(MQubed, CooperatesWithItselfAndExploitsACooperator) {
  for (int seed = 0; seed < 3; ++seed) {
    EXPECT_GT(Match(dilemma, {{"m-qubed"}, {"m-qubed"}}, seed).play(100'000).play(1000).payoff(),
              2.9);
  }
  EXPECT_GT(Match(dilemma, {{"m-qubed"}, {"cooperator"}}).play(20'000).play(1000).payoff(), 4.9);
}

TEST(SPlusPlus, SoonFindsTheBargainWithItself) {
  EXPECT_GT(final_payoff(dilemma, {{"s-plus-plus"}, {"s-plus-plus"}}, 1000), 2.8);
  EXPECT_GT(final_payoff(chicken, {{"s-plus-plus"}, {"s-plus-plus"}}, 1000), 2.8);
  // Taking turns pays each 4, where mutual cooperation pays 3.
  EXPECT_GT(final_payoff(symmetric(2, {3, 0, 8, 1}), {{"s-plus-plus"}, {"s-plus-plus"}}, 1000),
            3.6);
}

TEST(SPlusPlus, RepliesBestToFixedOpponents) {
  EXPECT_GT(final_payoff(dilemma, {{"s-plus-plus"}, {"tit-for-tat"}}, 1000), 2.8);
  EXPECT_GT(final_payoff(dilemma, {{"s-plus-plus"}, {"defector"}}, 2000), 0.95);
  EXPECT_EQ(final_payoff(rock_paper_scissors, {{"s-plus-plus"}, {"cooperator"}}, 100), 1);
}

TEST(SPlusPlus, LosesLittleMoreThanItsToleranceAgainstItsSecurityLevel) {
  for (const char* opponent : {"planner", "m-qubed", "fictitious-play"}) {
    // The tolerance is 100 ranges of 4, and chance may add 3 standard errors of about 1.4 a round.
    Match match(skewed_pennies, {{"s-plus-plus"}, {opponent}});
    EXPECT_GT(match.play(40'000).payoff(), 1.0 / 3 - 400.0 / 40'000 - 3 * 1.4 / 200) << opponent;
  }
}

TEST(Rivals, OnlyRothErevPlaysWithSignals) {
  tourney::testing::Conditions game = conditions(dilemma, 0);
  game.signals = true;
  const auto create = [&](const char* id) {
    Player(tourney::testing::find(support::bundled(), id), game);
  };
  for (const char* id : {"hedge", "giga-wolf", "ewa", "boltzmann-jal", "m-qubed"}) {
    EXPECT_THROW(create(id), std::runtime_error) << id;
  }
  EXPECT_NO_THROW(create("roth-erev"));
}
