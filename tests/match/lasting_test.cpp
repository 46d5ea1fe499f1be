// Episodes, `until_stable`, records and loaded learners, against a loop that plays one repetition
// at a time and compares whole policies after every round.
#include <gtest/gtest.h>

#include <set>

#include "naive_referee.hpp"
#include "pupil.hpp"
#include "random_cases.hpp"

namespace {

using namespace tourney::host;

enum class Kind { pupil, loaded, frozen, grudger, in_turn, at_random };

bool learns(Kind kind) { return kind == Kind::pupil || kind == Kind::loaded; }
bool is_learner(Kind kind) { return kind <= Kind::frozen; }

/// What an earlier run is supposed to have left of a repetition.
Pupil veteran(std::uint64_t repetition) {
  Pupil pupil{.age = 30 + repetition, .memory = 3};
  for (std::size_t i = 0; i < Pupil::memories; ++i) pupil.values[i][(repetition >> i) % 2] = 2;
  return pupil;
}

SavedLearner saved_veteran(const Game& /*game*/, std::size_t /*seat*/, std::uint64_t repetition,
                           bool /*knowledge*/) {
  const Pupil pupil = veteran(repetition);
  SavedLearner saved{
      {}, "", std::string(reinterpret_cast<const char*>(&pupil), sizeof pupil), true};
  saved.policy.memories = Pupil::memories;
  saved.policy.actions = 2;
  saved.policy.outcomes = 4;
  saved.policy.present = 3;
  for (const std::uint8_t move : pupil.greedy()) {
    saved.policy.choices.push_back(move);
    saved.policy.next.insert(saved.policy.next.end(), {1, 2, 3, 4});
  }
  return saved;
}

LoadedEntrant entrant_of(Kind kind, const std::string& name) {
  static const tourney_learner hooks = PupilLanes::hooks();
  static const tourney_strategy pupil = PupilLanes::strategy(hooks);
  LoadedEntrant entrant =
      is_learner(kind) ? LoadedEntrant(pupil, name, {}) : support::contestant("grudger", {}, name);
  Lasting lasting;
  lasting.learning = kind != Kind::frozen;
  lasting.at_random = kind == Kind::at_random;
  if (kind == Kind::loaded || kind == Kind::frozen) lasting.saved = saved_veteran;
  for (const char* id : {"grudger", "defector", "cooperator"}) {
    if (kind >= Kind::in_turn) lasting.members.push_back(support::contestant(id));
  }
  entrant.set(std::move(lasting));
  return entrant;
}

struct Repetition {
  /// [episode][round]
  std::vector<std::vector<std::size_t>> outcomes;
  std::uint64_t rounds = 0;
  bool stable = false;
  std::array<Pupil, 2> pupils{};
  std::array<bool, 2> wronged{};
};

class NaiveLoop {
 public:
  NaiveLoop(const Rules& rules, std::array<Kind, 2> kinds, const Streams& streams,
            std::uint64_t repetition)
      : rules_(rules), kinds_(kinds), streams_(streams), repetition_(repetition) {}

  Repetition play() {
    for (std::size_t seat = 0; seat < 2; ++seat) {
      if (kinds_[seat] != Kind::pupil) played_.pupils[seat] = veteran(repetition_);
    }
    for (episode_ = 0; episode_ < rules_.episodes && !played_.stable; ++episode_) play_episode();
    return played_;
  }

 private:
  [[nodiscard]] std::uint64_t key(std::size_t seat, Purpose purpose) const {
    return streams_.key(repetition_, seat, purpose);
  }

  [[nodiscard]] std::uint8_t intend(std::size_t seat, std::uint64_t round) const {
    const Pupil& pupil = played_.pupils[seat];
    if (learns(kinds_[seat]))
      return pupil.act(Streams::in_episode(key(seat, Purpose::player), episode_), round);
    if (kinds_[seat] == Kind::frozen) return pupil.greedy()[pupil.memory];
    std::uint64_t member = kinds_[seat] == Kind::in_turn ? episode_ % 3 : 0;
    if (kinds_[seat] == Kind::at_random)
      member = tourney_random_below(tourney_random_word(key(seat, Purpose::length), episode_), 3);
    return member == 1 || (member == 0 && played_.wronged[seat]) ? 1 : 0;
  }

  void remember(const std::array<std::uint8_t, 2>& moves) {
    for (std::size_t seat = 0; seat < 2; ++seat) {
      played_.pupils[seat].memory = 1 + 2 * moves[seat] + moves[1 - seat];
      if (moves[1 - seat] == 1) played_.wronged[seat] = true;
    }
  }

  void play_round(std::vector<std::size_t>& outcomes) {
    const std::array intended{intend(0, outcomes.size()), intend(1, outcomes.size())};
    std::array moves = intended;
    for (std::size_t seat = 0; seat < 2; ++seat) {
      if (naive::is_noisy(key(seat, Purpose::noise), played_.rounds, rules_.noise))
        moves[seat] ^= 1U;
    }
    outcomes.push_back(2 * moves[0] + moves[1]);
    ++played_.rounds;
    ++unchanged_;
    for (std::size_t seat = 0; seat < 2; ++seat) {
      Pupil& pupil = played_.pupils[seat];
      const auto before = pupil.greedy();
      if (learns(kinds_[seat]))
        pupil.learn(intended[seat], rules_.game.payoffs[seat][outcomes.back()]);
      if (pupil.greedy() != before) unchanged_ = 0;
    }
    remember(moves);
    played_.stable = rules_.until_stable > 0 && unchanged_ >= rules_.until_stable;
  }

  void play_episode() {
    played_.wronged = {};
    for (Pupil& pupil : played_.pupils) pupil.memory = 0;
    for (std::uint64_t round = 0; round < rules_.random_opening; ++round) {
      const auto draw = [&](std::size_t seat) {
        const std::uint64_t word = tourney_random_word(key(seat, Purpose::opening), openings_);
        return static_cast<std::uint8_t>(tourney_random_below(word, 2));
      };
      remember({draw(0), draw(1)});
      ++openings_;
    }
    std::vector<std::size_t>& outcomes = played_.outcomes.emplace_back();
    const double luck =
        1 - tourney_random_unit(Streams::in_episode(streams_.length_key(repetition_), episode_));
    double survival = 1;
    do {
      play_round(outcomes);
      survival *= 1 - rules_.end_probability;
    } while (outcomes.size() != rules_.rounds && luck <= survival &&
             !(played_.stable && rules_.episodes == 1));
  }

  const Rules& rules_;
  std::array<Kind, 2> kinds_;
  const Streams& streams_;
  std::uint64_t repetition_;
  Repetition played_;
  std::uint64_t episode_ = 0;
  std::uint64_t openings_ = 0;
  std::uint64_t unchanged_ = 0;
};

Rules random_rules(Cases& cases) {
  Rules rules;
  rules.seed = cases.below(1000);
  rules.episodes = cases.among({1, 1, 2, 37});
  rules.rounds = rules.episodes > 1 ? cases.among({1, 5, 64, 70}) : cases.among({90, 257, 3000});
  rules.noise = cases.among({0.0, 0.0, 0.05});
  rules.end_probability = cases.among({0.0, 0.0, 0.0, 0.004, 0.2});
  rules.random_opening = cases.among({0, 0, 2});
  rules.until_stable = cases.among({0, 1, 25, 80});
  rules.final_window = cases.among({0, 1, 3, 25, 80});
  if (rules.until_stable > 0) {
    const std::uint64_t episodes =
        rules.lengths_vary() ? 1 : std::max<std::uint64_t>(1, rules.until_stable / rules.rounds);
    rules.final_window = std::clamp<std::uint64_t>(
        rules.final_window, 1, rules.episodes > 1 ? episodes : rules.until_stable);
  }
  rules.record = {.moves = true,
                  .curves = true,
                  .points = cases.among({3U, 100U}),
                  .matches = true,
                  .policies = true,
                  .knowledge = true};
  return rules;
}

/// The rounds by outcome in a span of a repetition, which counts episodes if there are any.
void add_counts(const Rules& rules, const Repetition& played, std::uint64_t from, std::uint64_t to,
                std::vector<Count>& counts) {
  for (std::size_t episode = 0; episode < played.outcomes.size(); ++episode) {
    for (std::size_t round = 0; round < played.outcomes[episode].size(); ++round) {
      const std::uint64_t time = rules.episodes > 1 ? episode : round;
      if (time >= from && time < to) ++counts[played.outcomes[episode][round]];
    }
  }
}

void expect_same_windows(const Rules& rules, const Tally& tally,
                         const std::vector<Repetition>& all) {
  const Figures figures(rules);
  const auto expect = [&](Window window, const auto& span_of) {
    std::vector<Count> counts(4);
    for (const Repetition& played : all) {
      const auto [from, to] = span_of(rules.episodes > 1 ? played.outcomes.size() : played.rounds);
      add_counts(rules, played, from, to, counts);
    }
    EXPECT_TRUE(std::ranges::equal(counts, figures.outcomes(tally, window)))
        << static_cast<int>(window.kind) << " " << window.point;
  };
  expect(Window::whole(), [](std::uint64_t length) { return std::pair(0UL, length); });
  expect(Window::last(), [&](std::uint64_t length) {
    const std::uint64_t window = rules.final_window > 0 ? rules.final_window : length / 10;
    return std::pair(length - std::clamp<std::uint64_t>(window, 1, length), length);
  });
  const auto& points = figures.points();
  for (std::size_t point = 0; point < points.size(); ++point) {
    expect(Window::curve(point), [&](std::uint64_t) {
      return std::pair(point > 0 ? points[point - 1] : 0, points[point]);
    });
  }
}

void expect_same_conduct(const Rules& rules, const Tally& tally,
                         const std::vector<Repetition>& all) {
  const Figures figures(rules);
  std::vector<Count> firsts(4);
  std::array<double, 4> chances{};
  std::array<double, 4> cooperated{};
  double stable = 0;
  for (const Repetition& played : all) {
    stable += played.stable ? 1 : 0;
    for (const auto& outcomes : played.outcomes) {
      ++firsts[outcomes.front()];
      for (std::size_t round = 1; round < outcomes.size(); ++round) {
        ++chances[outcomes[round - 1]];
        cooperated[outcomes[round - 1]] += outcomes[round] < 2 ? 1 : 0;
      }
    }
  }
  EXPECT_TRUE(std::ranges::equal(firsts, figures.first_outcomes(tally)));
  if (rules.until_stable > 0) {
    EXPECT_DOUBLE_EQ(figures.stable(tally), stable / static_cast<double>(all.size()));
  }
  for (std::size_t outcome = 0; outcome < 4; ++outcome) {
    if (chances[outcome] == 0) continue;
    EXPECT_DOUBLE_EQ(figures.cooperation_after(tally, 1, outcome),
                     cooperated[outcome] / chances[outcome]);
  }
}

void expect_same_matches(const Rules& rules, const MatchRecord& record, const Repetition& played) {
  ASSERT_EQ(record.lengths.size(), played.outcomes.size());
  std::vector<std::string> moves(2);
  for (std::size_t episode = 0; episode < played.outcomes.size(); ++episode) {
    double total = 0;
    for (const std::size_t outcome : played.outcomes[episode]) {
      moves[0] += static_cast<char>(outcome / 2);
      moves[1] += static_cast<char>(outcome % 2);
      total += rules.game.payoffs[1][outcome];
    }
    EXPECT_EQ(record.lengths[episode], played.outcomes[episode].size());
    EXPECT_DOUBLE_EQ(record.average_payoffs[2 * episode + 1],
                     total / static_cast<double>(record.lengths[episode]));
  }
  EXPECT_EQ(record.moves, moves);
  EXPECT_EQ(record.rounds, played.rounds);
  EXPECT_EQ(record.stable, played.stable);
  EXPECT_EQ(record.last_event, played.outcomes.back().back());
}

void expect_same_player(Kind kind, const FinalPlayer& player, const Pupil& pupil, bool wronged) {
  EXPECT_EQ(player.learner, is_learner(kind));
  if (is_learner(kind)) {
    EXPECT_TRUE(std::ranges::equal(player.policy.choices, pupil.greedy()));
    EXPECT_EQ(player.policy.present, pupil.memory);
    EXPECT_EQ(player.knowledge,
              std::string(reinterpret_cast<const char*>(&pupil), learns(kind) ? sizeof pupil : 0));
  } else if (kind == Kind::grudger) {
    ASSERT_EQ(player.table_states.size(), 1);
    EXPECT_EQ(player.table->moves[2 * player.table_states[0].state + 1], wronged ? 1 : 0);
  } else {
    EXPECT_NE(player.reason, "");
  }
}

TEST(Lasting, AgreesWithANaiveLoopAtEveryWidth) {
  constexpr std::uint64_t repetitions = 19;
  std::set<std::pair<bool, bool>> endings;
  for (std::uint64_t seed = 0; seed < 250 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Cases cases(seed);
    const Rules rules = random_rules(cases);
    const std::array kinds{static_cast<Kind>(cases.below(3)),
                           static_cast<Kind>(cases.below(rules.episodes > 1 ? 6 : 4))};
    const std::array entrants{entrant_of(kinds[0], "a"), entrant_of(kinds[1], "b")};
    const PairingMatches pairing{{entrants.data(), &entrants[1]}, 5, repetitions};
    const PlayResult result = Referee(rules, {}).play({&pairing, 1})[0];
    const Streams streams(rules.seed, pairing.seats, false);

    std::vector<Repetition> all;
    for (const MatchRecord& record : result.records) {
      EXPECT_EQ(record.repetition, 5 + all.size());
      const Repetition& played =
          all.emplace_back(NaiveLoop(rules, kinds, streams, record.repetition).play());
      expect_same_matches(rules, record, played);
      for (std::size_t seat = 0; seat < 2; ++seat) {
        expect_same_player(kinds[seat], record.players.at(seat), played.pupils[seat],
                           played.wronged[seat]);
      }
      if (rules.until_stable > 0) endings.emplace(rules.episodes > 1, played.stable);
    }
    ASSERT_EQ(all.size(), repetitions);
    expect_same_windows(rules, result.tally, all);
    expect_same_conduct(rules, result.tally, all);
    const std::uint32_t lanes = cases.among({1, 2, 7});
    EXPECT_TRUE(Referee(rules, {.lanes = lanes, .skip = false}).play({&pairing, 1})[0].tally ==
                result.tally);
  }
  // With and without episodes, some became stable and some reached their cap.
  EXPECT_EQ(endings.size(), 4);
}

TEST(Lasting, NoEpisodeRepeatsAnothersRandomNumbers) {
  const std::vector<support::Entry> drawing{
      {"random"}, {"q-learner", {{"epsilon", 1}}}, {"cjal", {{"explore_rounds", 10'000}}}};
  for (const support::Entry& entry : drawing) {
    Rules rules{.rounds = 64, .record = {.moves = true}};
    rules.episodes = 20;
    const PlayResult played = support::play(rules, {entry, {"cooperator"}}, 3);
    std::set<std::string> episodes;
    for (const MatchRecord& record : played.records) {
      for (std::size_t i = 0; i < rules.episodes; ++i)
        episodes.insert(record.moves[0].substr(64 * i, 64));
    }
    EXPECT_EQ(episodes.size(), 60) << entry.id;
  }
}

}  // namespace
