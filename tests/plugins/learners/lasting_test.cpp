// Every bundled learner's episodes, policy and saved knowledge, on random games with and without
// states and turns.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "play.hpp"

namespace {

using tourney::Action;
using tourney::testing::Conditions;
using tourney::testing::Player;

constexpr int actions = 3;
constexpr int outcomes = actions * actions;

/// A copy of a described policy, which plays as ext/learner.h says.
struct Policy {
  int states;
  std::uint32_t present;
  std::vector<std::vector<double>> chances;
  std::vector<std::uint32_t> next;

  explicit Policy(const tourney_policy& policy) : states(policy.states), present(policy.present) {
    const double* mixed = policy.chances;
    for (std::uint32_t at = 0; at < policy.memories * policy.states; ++at) {
      chances.emplace_back(actions);
      if (policy.choices != nullptr && policy.choices[at] != TOURNEY_MIXED_MOVE) {
        chances.back().at(policy.choices[at]) = 1;
      } else {
        std::copy_n(mixed, actions, chances.back().begin());
        mixed += actions;
      }
      for (int outcome = 0; outcome < outcomes; ++outcome)
        next.push_back(after(policy, at, outcome));
    }
  }
  static std::uint32_t after(const tourney_policy& policy, std::uint32_t at, int outcome) {
    if (policy.next != nullptr) return policy.next[at * outcomes + outcome];
    if (policy.memories == 1) return 0;
    const std::uint32_t symbol = policy.symbol_of != nullptr
                                     ? policy.symbol_of[at % policy.states * outcomes + outcome]
                                     : outcome;
    return (at / policy.states * policy.symbols + symbol) % policy.memories;
  }
  [[nodiscard]] const std::vector<double>& now(int state) const {
    return chances[present * states + (states > 1 ? state : 0)];
  }
};

/// The game and an opponent that moves at random, both from one seed.
class World {
 public:
  World(const Conditions& game, unsigned seed) : game_(&game), random_(seed) {}

  [[nodiscard]] int state() const { return state_; }
  [[nodiscard]] bool moves(int player) const {
    return first_ || game_->movers.empty() || (game_->movers[state_] >> player & 1U) != 0;
  }

  Action round(Player& player) {
    const Action chosen = player.act();
    const auto reply = static_cast<Action>(random_() % 4 % actions);
    if (moves(0)) standing_[0] = chosen;
    if (moves(1)) standing_[1] = reply;
    state_ = static_cast<int>((random_() % 2 + standing_[0] + state_) % game_->states);
    first_ = false;
    player.observe(standing_, state_);
    return standing_[0];
  }
  std::vector<Action> play(Player& player, int rounds) {
    std::vector<Action> played;
    while (rounds-- > 0) played.push_back(round(player));
    return played;
  }

 private:
  const Conditions* game_;
  std::mt19937 random_;
  std::vector<Action> standing_{0, 0};
  int state_ = 0;
  bool first_ = true;
};

Conditions random_game(std::uint32_t states, std::vector<std::uint32_t> movers) {
  std::mt19937 random(states + movers.size());
  const auto table = [&] {
    std::vector<double> payoffs(states * outcomes);
    for (double& payoff : payoffs) payoff = random() % 100;
    return payoffs;
  };
  Conditions game{.actions = {actions, actions}, .payoffs = table(), .other_payoffs = {table()}};
  game.states = states;
  game.movers = std::move(movers);
  return game;
}

const tourney_strategy& strategy(const play::Entrant& learner) {
  return tourney::testing::find(support::bundled(), learner.id);
}

/// Calls `test(strategy, game)` for each learner in each game that it plays.
template <class Test>
void each_case(const std::vector<play::Entrant>& learners, Test test) {
  const std::vector<std::string> one_table{"best-response",
                                           "fictitious-play",
                                           "regret-matching",
                                           "littman-stone-bully",
                                           "godfather",
                                           "s-plus-plus",
                                           "m-qubed",
                                           "awesome",
                                           "giga-wolf",
                                           "hedge",
                                           "ewa"};
  for (const play::Entrant& learner : learners) {
    for (Conditions game : {random_game(1, {}), random_game(2, {}), random_game(3, {1, 2, 3})}) {
      if (game.states > 1 && std::count(one_table.begin(), one_table.end(), learner.id) > 0) break;
      SCOPED_TRACE(learner.id + " in " + std::to_string(game.states) + " states");
      game.params = learner.params;
      test(strategy(learner), game);
    }
  }
}

std::vector<play::Entrant> all_learners() {
  std::vector<play::Entrant> all{
      {"cjal", {{"lag", 2}, {"epsilon", 0.1}, {"alpha", 0.5}, {"explore_rounds", 50}}},
      {"jal", {{"epsilon", 0.1}, {"alpha", 0.5}, {"explore_rounds", 50}}},
      {"regret-matching", {{"regret", "conditional"}}},
      {"planner", {{"memory", 2}}},
      {"friend-or-foe-q", {{"others", "foes"}}}};
  const tourney_library& library = support::bundled();
  for (const tourney_strategy* one : std::span(library.strategies, library.strategy_count)) {
    const std::string tags = one->tags;
    if (tags.find("learners") != std::string::npos || tags == "rivals") all.push_back({one->id});
  }
  return all;
}

// 300 rounds end within CJAL's random rounds, and before the others have stopped exploring.
TEST(Lasting, ALoadedLearnerPlaysItsNextEpisodeAsTheSavedOneDoes) {
  ASSERT_GE(all_learners().size(), 30);
  each_case(all_learners(), [](const tourney_strategy& learner, const Conditions& game) {
    Player veteran(learner, game);
    World(game, 1).play(veteran, 300);
    Player heir(learner, game);
    heir.load(veteran.save());
    veteran.start_episode();
    EXPECT_EQ(World(game, 2).play(heir, 500), World(game, 2).play(veteran, 500));
    EXPECT_EQ(heir.save(), veteran.save());
  });
}

TEST(Lasting, AnEpisodeKeepsThePolicyAndEmptiesItsMemory) {
  each_case(all_learners(), [](const tourney_strategy& learner, const Conditions& game) {
    Player player(learner, game);
    World(game, 1).play(player, 600);
    const Policy before(player.policy());
    player.start_episode();
    const Policy after(player.policy());
    EXPECT_EQ(after.chances, before.chances);
    EXPECT_EQ(after.next, before.next);
    EXPECT_EQ(after.present, 0);
  });
}

TEST(Lasting, WatchingDescribingAndSavingChangeNoMove) {
  each_case(all_learners(), [](const tourney_strategy& learner, const Conditions& game) {
    Player alone(learner, game);
    Player watched(learner, game);
    watched.watch_changes(100);
    World quiet(game, 1);
    World busy(game, 1);
    for (int part = 0; part < 10; ++part) {
      ASSERT_EQ(busy.play(watched, 60), quiet.play(alone, 60));
      watched.policy();
      watched.save();
      EXPECT_LE(watched.last_change(), 60 * (part + 1));
    }
  });
}

TEST(Lasting, KnowledgeOfAnotherLengthIsRefused) {
  each_case(all_learners(), [](const tourney_strategy& learner, const Conditions& game) {
    Player veteran(learner, game);
    World(game, 1).play(veteran, 50);
    const std::string saved = veteran.save();
    EXPECT_THROW(Player(learner, game).load(saved + "x"), std::runtime_error);
    EXPECT_THROW(Player(learner, game).load(saved.substr(0, saved.size() - 1)), std::runtime_error);
  });
}

TEST(Lasting, WithoutExplorationALearnerPlaysItsDescribedPolicy) {
  const std::vector<play::Entrant> greedy{{"cjal", {{"explore_rounds", 0}}},
                                          {"jal", {{"explore_rounds", 0}}},
                                          {"best-response"},
                                          {"fictitious-play"},
                                          {"planner"},
                                          {"aspiration"},
                                          {"independent-learner", {{"temperature", 0}}},
                                          {"wolf-phc", {{"epsilon", 0}}},
                                          {"regret-matching"},
                                          {"regret-matching", {{"regret", "conditional"}}},
                                          {"ucb", {{"exploration", 0}}},
                                          {"exp3", {{"gamma", 0.02}}},
                                          {"minimax-q", {{"epsilon", 0}}},
                                          {"friend-or-foe-q", {{"epsilon_decay", 0.8}}},
                                          {"nash-q", {{"epsilon_decay", 0.8}}},
                                          {"littman-stone-bully"},
                                          {"godfather"},
                                          {"s-plus-plus"},
                                          {"m-qubed", {{"epsilon", 0}, {"tolerance", 0.1}}},
                                          {"awesome", {{"epsilon", 0.5}}},
                                          {"giga-wolf"},
                                          {"hedge"},
                                          {"ewa"},
                                          {"roth-erev"},
                                          {"boltzmann-jal", {{"temperature", 0}}}};
  each_case(greedy, [](const tourney_strategy& learner, const Conditions& game) {
    Player player(learner, game);
    World world(game, 1);
    world.play(player, 1500);
    // How much more often than expected it played the first action, and the variance of that.
    double excess = 0;
    double variance = 0;
    for (int round = 0; round < 500; ++round) {
      const std::vector<double> chances = Policy(player.policy()).now(world.state());
      const bool its_turn = world.moves(0);
      const Action move = world.round(player);
      if (!its_turn) continue;
      ASSERT_GT(chances[move], 0) << "round " << round;
      excess += (move == 0 ? 1 : 0) - chances[0];
      variance += chances[0] * (1 - chances[0]);
    }
    EXPECT_LE(std::abs(excess), 4 * std::sqrt(variance) + 1e-9);
  });
}

TEST(Lasting, CjalDatesTheLastChangeOfItsBestActions) {
  each_case({{"cjal", {{"explore_rounds", 20}}}, {"jal", {{"explore_rounds", 20}}}},
            [](const tourney_strategy& learner, const Conditions& game) {
              Player player(learner, game);
              player.watch_changes(100);
              World world(game, 3);
              Policy last(player.policy());
              for (std::uint64_t round = 1, changed = 0; round <= 400; ++round) {
                world.round(player);
                const Policy now(player.policy());
                if (round <= 20 || now.chances != last.chances) changed = round;
                ASSERT_EQ(player.last_change(), changed);
                last = now;
              }
            });
}

}  // namespace
