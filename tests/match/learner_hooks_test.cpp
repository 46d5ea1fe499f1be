// What the referee does with a learner that lacks a hook, or breaks a hook's promise.
#include <gtest/gtest.h>

#include <algorithm>

#include "match/lasting/table_follower.hpp"
#include "pupil.hpp"
#include "support/matches.hpp"
#include "support/strategies.hpp"

namespace {

using namespace tourney::host;

struct LearnerHooks : testing::Test {
  tourney_learner hooks = PupilLanes::hooks();
  tourney_strategy strategy = PupilLanes::strategy(hooks);
  Rules rules{.rounds = 50, .final_window = 1, .record = {.policies = true, .knowledge = true}};
  Lasting lasting;

  MatchRecord play() {
    LoadedEntrant pupil(strategy, "pupil", {});
    pupil.set(std::move(lasting));
    const LoadedEntrant other = support::contestant("cooperator");
    const PairingMatches pairing{{&pupil, &other}, 0, 1};
    return Referee(rules, {}).play({&pairing, 1})[0].records[0];
  }

  void expect_fault(const std::string& words, bool refusal) {
    try {
      play();
      ADD_FAILURE() << "it played";
    } catch (const Fault& fault) {
      EXPECT_NE(std::string(fault.what()).find(words), std::string::npos) << fault.what();
      EXPECT_EQ(fault.refusal, refusal);
    }
  }

  static std::uint64_t age(const MatchRecord& record) {
    Pupil pupil;
    std::memcpy(&pupil, record.players[0].knowledge.data(), sizeof pupil);
    return pupil.age;
  }
};

TEST_F(LearnerHooks, WithoutStartEpisodeItStartsAfresh) {
  rules.episodes = 3;
  EXPECT_EQ(age(play()), 150);
  hooks.start_episode = nullptr;
  EXPECT_EQ(age(play()), 50);
  rules.until_stable = 51;
  EXPECT_FALSE(play().stable);
}

TEST_F(LearnerHooks, AShorterTableOfHooksLacksTheRest) {
  hooks.size = offsetof(tourney_learner, describe);
  const FinalPlayer player = play().players[0];
  EXPECT_FALSE(player.policy);
  EXPECT_EQ(player.reason, "it does not describe its policy");
  EXPECT_EQ(player.knowledge, "");
}

TEST_F(LearnerHooks, UntilStableNeedsLastChanges) {
  hooks.last_changes = nullptr;
  rules.until_stable = 10;
  expect_fault("which `until_stable` needs", true);
}

TEST_F(LearnerHooks, FreezingNeedsAPolicyOrItsOwnHook) {
  hooks.describe = nullptr;
  lasting.learning = false;
  expect_fault("no policy to freeze", true);
  static int frozen = 0;
  hooks.freeze = [](void*) -> tourney_status {
    ++frozen;
    return TOURNEY_OK;
  };
  const int before = frozen;
  lasting.learning = false;
  play();
  EXPECT_EQ(frozen, before + 1);
}

TEST_F(LearnerHooks, BytesThatDoNotFitAreARefusal) {
  lasting.saved = [](auto&&...) { return SavedLearner{{}, "", "short", false}; };
  expect_fault("", true);
}

TEST_F(LearnerHooks, ALearnerThatWasNotSavedIsNeverLoaded) {
  const auto unsaved = [](auto&&...) { return SavedLearner{}; };
  lasting.saved = unsaved;
  expect_fault("could not save what it learned", true);
}

TEST_F(LearnerHooks, AChangeInTheFutureIsAFault) {
  rules.until_stable = 10;
  hooks.last_changes = [](void*, std::uint32_t lanes, std::uint64_t* rounds) -> tourney_status {
    std::fill_n(rounds, lanes, 1000);
    return TOURNEY_OK;
  };
  expect_fault("still to come", false);
}

TEST_F(LearnerHooks, AMalformedPolicyIsAFault) {
  static constexpr std::array<std::uint8_t, 2> moves{0, 2};
  static constexpr std::array<std::uint32_t, 4> next{0, 0, 1, 0};
  static constexpr std::array chances{0.5, 0.4};
  static tourney_policy given;
  hooks.describe = [](void*, std::uint32_t, const tourney_policy** policy) -> tourney_status {
    *policy = &given;
    return TOURNEY_OK;
  };
  const tourney_policy sound{sizeof sound, 1, 1, 0, moves.data(), nullptr, nullptr, 0, nullptr};
  given = sound;
  EXPECT_TRUE(play().players[0].policy);
  const std::vector<void (*)()> mistakes{
      [] { given.memories = 0; },
      [] { given.memories = 2; },
      [] { given.states = 2; },
      [] { given.present = 1; },
      [] { given.next = next.data(); },
      [] { given.choices = nullptr; },
      [] { given = {sizeof given, 1, 1, 0, nullptr, chances.data(), nullptr, 0, nullptr}; }};
  for (const auto mistake : mistakes) {
    given = sound;
    mistake();
    expect_fault("its policy is malformed", false);
  }
}

TEST(TableFollower, WeighsHiddenStatesByWhatWasPlayed) {
  // After its first round it becomes, for good, a player who defects one time in five or in two.
  Automaton table{3, {1, 0, 0.8, 0.2, 0.5, 0.5}, {}, false, ""};
  for (std::uint16_t outcome = 0; outcome < 4; ++outcome) {
    for (const std::uint32_t state : {1, 2}) {
      table.edges.push_back({0, state, 0, outcome, 0.5});
      table.edges.push_back({state, state, 0, outcome, 1});
      table.edges.push_back({state, state, 1, outcome, 1});
    }
  }
  const std::array<std::uint32_t, 2> actions{2, 2};
  tourney_setup setup{};
  setup.actions = actions.data();
  setup.outcomes = 4;
  TableFollower follower(table, setup);
  follower.start(1);
  follower.follow(0, 0, 0);
  follower.follow(0, 1, 2);
  ASSERT_EQ(follower.states(0).size(), 2);
  EXPECT_EQ(follower.states(0)[0].state, 1);
  EXPECT_DOUBLE_EQ(follower.states(0)[0].chance, 0.2 / 0.7);
}

}  // namespace
