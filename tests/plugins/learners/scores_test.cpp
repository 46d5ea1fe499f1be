// The learners that play on vectors, move for move against their rules on the SDK's scalar parts.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>
#include <tourney/learning.hpp>
#include <tourney/testing.hpp>
#include <vector>

#include "support/strategies.hpp"

namespace {

using tourney::Random;
using tourney::testing::Player;
using Scores = std::vector<double>;
using Scoreboard = std::vector<Scores>;

struct NaiveFictitiousPlay {
  int act(Random& random) const {
    return tourney::learning::any_best(
        static_cast<int>(totals.size()), [&](int own) { return totals[own]; }, random);
  }
  void observe(int /*intended*/, const Scores& paid) {
    for (std::size_t own = 0; own < paid.size(); ++own) totals[own] += paid[own];
  }
  Scores totals;
};

struct NaiveRegretMatching {
  int act(Random& random) const {
    const int actions = static_cast<int>(regrets.size());
    Scores weights = regrets[conditional ? previous : 0];
    for (double& weight : weights) weight = std::max(weight, 0.0);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (conditional ? rounds == 0 : total == 0) return random.below(actions);
    if (conditional) weights[previous] = actions * rounds - total;
    return random.pick(weights);
  }
  void observe(int intended, const Scores& paid) {
    previous = intended;
    for (std::size_t own = 0; own < paid.size(); ++own)
      regrets[conditional ? previous : 0][own] += paid[own] - paid[intended];
    ++rounds;
  }
  bool conditional;
  Scoreboard regrets;
  int previous = 0;
  int rounds = 0;
};

/// Random games whose payoffs are quarters, so that ties are common and sums exact. A tenth of the
/// learner's moves slip.
template <class Make>
void expect_the_same_moves(const char* id, const std::vector<tourney::Setting>& params, Make make) {
  for (std::uint32_t seed = 1; seed <= 60; ++seed) {
    std::mt19937 chance(seed);
    const std::uint32_t actions = 2 + seed % 4;
    const std::uint32_t replies = seed % 5 == 0 ? 19 : 2 + seed % 3;
    Scores payoffs{0, 1};
    while (payoffs.size() < std::size_t{actions} * replies)
      payoffs.push_back(static_cast<double>(chance() % 5) / 4);
    Player player(
        tourney::testing::find(support::bundled(), id),
        {.params = params, .actions = {actions, replies}, .payoffs = payoffs, .key = seed});
    auto naive = make(Scores(actions));
    std::uint64_t position = seed;
    Random random(position, seed);
    for (int round = 0; round < 200; ++round) {
      const tourney::Action intended = player.act();
      ASSERT_EQ(intended, naive.act(random)) << "seed " << seed << ", round " << round;
      const auto own = static_cast<tourney::Action>(chance() % 10 == 0 ? 0 : intended);
      const auto reply = static_cast<tourney::Action>(chance() % replies);
      player.observe({own, reply});
      Scores paid;
      for (std::uint32_t a = 0; a < actions; ++a) paid.push_back(payoffs[a * replies + reply]);
      naive.observe(intended, paid);
    }
  }
}

}  // namespace

TEST(FictitiousPlay, DrawsOnlyToBreakATie) {
  expect_the_same_moves("fictitious-play", {},
                        [](const Scores& zeros) { return NaiveFictitiousPlay{zeros}; });
}

TEST(RegretMatching, PlaysAsItsRuleDoes) {
  for (const bool conditional : {false, true}) {
    expect_the_same_moves(
        "regret-matching", {{"regret", conditional ? "conditional" : "unconditional"}},
        [&](const Scores& zeros) {
          return NaiveRegretMatching{conditional, Scoreboard(zeros.size(), zeros)};
        });
  }
}

TEST(Hedge, HasAnExponentialAsGoodAsTheStandardOne) {
  const double rate = -std::log(0.97);
  Player player(tourney::testing::find(support::bundled(), "hedge"),
                {.params = {{"beta", 0.97}}, .payoffs = {1, 1, 0, 0}});
  // Below exp(-36.7) the other chance rounds to 1, and a pure policy has no `chances`.
  for (int lead = 1; lead * rate < 36; ++lead) {
    player.observe({player.act(), 0});
    const double* const chances = player.policy().chances;
    ASSERT_NEAR(chances[1] / chances[0] / std::exp(-lead * rate), 1, 1e-15) << lead;
  }
}
