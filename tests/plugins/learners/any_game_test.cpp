// What all these learners share, on random games.
#include <gtest/gtest.h>

#include <functional>
#include <numeric>
#include <random>

#include "play.hpp"

using namespace play;

namespace {

Game random_game(const std::vector<std::uint32_t>& actions, unsigned seed) {
  std::mt19937 random(seed);
  const auto outcomes = std::accumulate(actions.begin(), actions.end(), 1U, std::multiplies());
  Game game{actions, {actions.size(), std::vector<double>(outcomes)}};
  for (auto& table : game.payoffs) {
    for (double& payoff : table) payoff = random() % 10;
  }
  return game;
}

class Learner : public testing::TestWithParam<const char*> {
 protected:
  /// The learner in the first seat, and `others` in the rest.
  static Match match(const Game& game, const char* others = "random") {
    std::vector<Entrant> entrants(game.actions.size(), {others});
    entrants[0] = {GetParam()};
    return {game, entrants};
  }
};

}  // namespace

TEST_P(Learner, PlaysTheSameAtAnyScaleAndSign) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    const Game game = random_game({3, 4}, seed);
    const auto expected = match(game).play(300).outcomes();
    for (const double scale : {0x1p-45, 0x1p40}) {
      Game scaled = game;
      for (double& payoff : scaled.payoffs[0]) payoff = (payoff - 100) * scale;
      EXPECT_EQ(match(scaled).play(300).outcomes(), expected);
    }
  }
}

TEST_P(Learner, LearnsNothingFromAnOpening) {
  const Game game = random_game({3, 2}, 1);
  Match primed = match(game);
  for (int round = 0; round < 50; ++round) primed.open({2, 1}).open({1, 0});
  EXPECT_EQ(primed.open({0, 0}).play(300).outcomes(),
            match(game).open({0, 0}).play(300).outcomes());
}

TEST_P(Learner, FindsADominantActionAmongManyWithManyPlayers) {
  const bool two_only = (tourney::testing::find(support::bundled(), GetParam()).needs &
                         tourney::needs::two_players) != 0;
  Game game = random_game(two_only ? std::vector{6U, 3U} : std::vector{6U, 2U, 3U}, 2);
  const std::size_t replies = game.payoffs[0].size() / 6;
  for (std::size_t reply = 0; reply < replies; ++reply) {
    game.payoffs[0][4 * replies + reply] += 30;
    // Constant-sum, so that a leader has nothing better to offer.
    for (int own = 0; own < 6; ++own)
      game.payoffs[1][own * replies + reply] = -game.payoffs[0][own * replies + reply];
  }
  EXPECT_GT(match(game, "defector").play(3000).play(500).share_of(4), 0.75);
}

TEST_P(Learner, PlaysLegallyInDegenerateGames) {
  for (const Game& game :
       {symmetric(2, {7, 7, 7, 7}), random_game({1, 3}, 3), random_game({3, 1}, 4)}) {
    EXPECT_NO_THROW(match(game).play(200));
  }
}

INSTANTIATE_TEST_SUITE_P(Bundled, Learner,
                         testing::Values("best-response", "fictitious-play", "planner",
                                         "independent-learner", "wolf-phc", "aspiration",
                                         "regret-matching", "ucb", "exp3", "minimax-q",
                                         "friend-or-foe-q", "nash-q", "littman-stone-bully",
                                         "godfather", "s-plus-plus", "m-qubed", "awesome",
                                         "giga-wolf", "hedge", "ewa", "roth-erev",
                                         "boltzmann-jal"));
