// Playing from tables, and counting only the events that occur, change no tally.
#include <gtest/gtest.h>

#include <tourney/strategy.hpp>
#include <tourney/testing.hpp>
#include <utility>

#include "match/comparison.hpp"
#include "match/kernels/simd.hpp"
#include "match/naive_referee.hpp"
#include "match/random_cases.hpp"
#include "support/strategies.hpp"

namespace {

using namespace tourney::host;
using tourney::host::Game;
using tourney::host::Rules;

std::uint64_t calls = 0;

/// A random machine. It tells an opening from play, and mostly repeats its move, so that runs
/// occur.
struct Scrambler {
  static constexpr std::array parameters{tourney::Parameter::integer("states", 1, 1, 999, "Size."),
                                         tourney::Parameter::integer("seed", 0, 0, 999, "Seed.")};
  std::uint32_t states;
  std::uint32_t seed;
  std::uint32_t actions;
  std::uint32_t state = 0;

  explicit Scrambler(const tourney::Setup& setup)
      : states(setup.integer("states")), seed(setup.integer("seed")), actions(setup.actions()) {}
  [[nodiscard]] int act() const {
    ++calls;
    return static_cast<int>(tourney_random_below(tourney_random_word(seed, state), actions));
  }
  void observe(const tourney::Round& last) {
    const std::uint64_t word =
        tourney_random_word(seed + 1000 * state, 2 * last.outcome() + (last.opening() ? 1 : 0));
    if (word % 3 == 0) state = tourney_random_below(word, states);
  }
};
TOURNEY_STRATEGY(Scrambler, "scrambler", "Follows a random table.");

LoadedEntrant scrambler(int states, int seed, int seat) {
  return support::contestant("scrambler", {{"states", states}, {"seed", seed}},
                             std::to_string(seat), *tourney_plugin_entry());
}

/// Whether the host played most rounds in the plugins' place, with the tally of playing them all.
bool plays_from_tables(const Rules& rules, const std::vector<LoadedEntrant>& entrants,
                       std::uint64_t repetitions) {
  PairingMatches pairing{{}, 5, repetitions};
  for (const LoadedEntrant& entrant : entrants) pairing.seats.push_back(&entrant);
  calls = 0;
  const PlayResult full = Referee(rules, {.skip = false}).play({&pairing, 1})[0];
  const std::uint64_t all_calls = std::exchange(calls, 0);
  const PlayResult quick = Referee(rules, {}).play({&pairing, 1})[0];
  EXPECT_EQ(quick.tally, full.tally);
  EXPECT_EQ(quick.rounds_simulated, full.rounds_simulated);
  return calls < all_calls / 2;
}

void expect_tables_on_random_cases(std::uint64_t repetitions, std::uint64_t rounds) {
  const std::vector<std::vector<int>> small_shapes{{2, 2}, {2, 2}, {2, 3}, {2, 2, 2}, {3, 3}};
  const std::vector<std::string> sets = instruction_sets();
  int from_tables = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    use_instruction_set(sets[seed % sets.size()]);
    Cases cases(seed);
    const auto& shape = small_shapes[seed % small_shapes.size()];
    Rules rules = cases.rules(shape);
    rules.noise = cases.among({1e-4, 0.01, 0.05, 0.4, 1.0});
    rules.rounds = rounds + cases.among({0U, cases.below(rounds / 4)});
    rules.end_probability = cases.among({0.0, 0.0, 0.2 / static_cast<double>(rounds)});
    std::vector<LoadedEntrant> entrants;
    entrants.reserve(shape.size());
    for (int seat = 0; seat < std::ssize(shape); ++seat)
      entrants.push_back(
          scrambler(cases.among({1, 2, 4, 6}), static_cast<int>(cases.below(999)), seat));
    from_tables += plays_from_tables(rules, entrants, repetitions) ? 1 : 0;
  }
  use_instruction_set(sets.front());
  EXPECT_GT(from_tables, 30);
}

TEST(Tables, ChangeNoTallyOfAFewLongMatches) { expect_tables_on_random_cases(2, 16'384); }

TEST(Tables, ChangeNoTallyOfAWideBatch) { expect_tables_on_random_cases(200, 2048); }

TEST(Tables, AreFoundAgainForOtherParametersOfOneName) {
  const Rules rules{.rounds = 20'000, .noise = 0.02};
  Referee referee(rules, {});
  for (int seed = 0; seed < 4; ++seed) {
    const LoadedEntrant first = scrambler(5, seed, 0);
    const LoadedEntrant second = scrambler(5, 7, 1);
    const PairingMatches pairing{{&first, &second}};
    EXPECT_EQ(referee.play({&pairing, 1})[0].tally,
              Referee(rules, {.skip = false}).play({&pairing, 1})[0].tally);
  }
}

TEST(Tables, AreNotUsedForARandomPlayerOrALargeOne) {
  const Rules rules{.rounds = 10'000, .noise = 0.02};
  std::vector<LoadedEntrant> entrants;
  entrants.push_back(scrambler(4, 1, 0));
  entrants.push_back(support::contestant("gtft"));
  EXPECT_FALSE(plays_from_tables(rules, entrants, 2));
  entrants[1] = scrambler(999, 3, 1);
  plays_from_tables(rules, entrants, 2);
}

TEST(SparseGames, AgreeWithANaiveReferee) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    Cases cases(seed);
    const std::vector<int> shape = seed % 2 == 0 ? std::vector(10, 2) : std::vector{30, 29};
    Rules rules = cases.rules(shape);
    rules.record.points = 3;
    rules.noise = 0.03;
    std::vector<support::Entry> players;
    while (players.size() < shape.size())
      players.push_back(cases.among<support::Entry>(
          {{"random"}, {"defector"}, {"cjal", {{"explore_rounds", 5}}}}));
    // Two batches are as wide as each other, and the last is narrower.
    constexpr std::uint64_t repetitions = 131;
    naive::Comparison comparison{rules, {}, support::play(rules, players, repetitions).tally};
    for (std::uint64_t i = 0; i < repetitions; ++i)
      comparison.matches.push_back(naive::play(rules, players, i));
    for (const Measure measure : {Measure::payoff, Measure::margin, Measure::relative}) {
      comparison.expect_ratio(1, measure, Window::whole());
      comparison.expect_ratio(0, measure, Window::last());
      if (rules.record.curves) comparison.expect_ratio(0, measure, Window::curve(0));
    }
    comparison.expect_endings();
  }
}

}  // namespace
