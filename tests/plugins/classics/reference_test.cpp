// The classics against observations of Axelrod-Python.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <string>

#include "support/csv.hpp"
#include "support/strategies.hpp"

namespace {

using support::reference_rows;
using support::versus;
using tourney::testing::Player;

std::set<std::string> tagged(const std::string& tag) {
  std::set<std::string> ids;
  const tourney_library& library = support::bundled();
  for (const tourney_strategy* strategy : std::span(library.strategies, library.strategy_count)) {
    const std::string tags = std::string(" ") + strategy->tags + " ";
    if (tags.find(" " + tag + " ") != std::string::npos) ids.insert(strategy->id);
  }
  return ids;
}

const tourney_strategy& named(const std::string& id) {
  return tourney::testing::find(support::bundled(), id);
}

TEST(Classics, TagsCoverTheCatalogueAndBothTournaments) {
  std::set<std::string> all;
  std::set<std::string> first;
  std::set<std::string> second;
  for (const auto& row : reference_rows("axelrod/catalogue.csv")) {
    all.insert(row.at("id"));
    if (row.at("family") == "axelrod-second") second.insert(row.at("id"));
    EXPECT_STRNE(named(row.at("id")).source, "") << row.at("id");
  }
  for (const auto& row : reference_rows("axelrod/axelrod-first.csv")) first.insert(row.at("id"));
  EXPECT_EQ(all.size(), 141);
  EXPECT_EQ(tagged("classic"), all);
  EXPECT_EQ(tagged("axelrod-first"), first);
  EXPECT_EQ(tagged("axelrod-second"), second);
}

TEST(Classics, DeterministicOnesPlayTheTracesAndDrawNothing) {
  std::set<std::string> untraced;
  for (const auto& row : reference_rows("axelrod/catalogue.csv")) {
    if (row.at("stochastic") == "false") untraced.insert(row.at("id"));
  }
  const std::set<std::string> deterministic = untraced;
  for (const auto& row : reference_rows("axelrod/traces.csv")) {
    if (!deterministic.contains(row.at("id"))) continue;
    untraced.erase(row.at("id"));
    Player player(named(row.at("id")), {.rounds = std::stoul(row.at("turns"))});
    std::string moves;
    for (const char other : row.at("opponent_script")) {
      const tourney::Action own = player.act();
      moves += "CD"[own];
      player.observe({own, other == 'C' ? tourney::cooperate : tourney::defect});
    }
    EXPECT_EQ(moves, row.at("own_moves")) << row.at("id");
    EXPECT_FALSE(player.drew()) << row.at("id");
  }
  EXPECT_EQ(untraced, std::set<std::string>{});
}

TEST(Classics, RandomOnesCooperateAtTheObservedRates) {
  constexpr int runs = 60;
  std::uint64_t seed = 0;
  for (const auto& row : reference_rows("axelrod/stochastic.csv")) {
    const std::string& script = row.at("opponent_script");
    double sum = 0;
    double squares = 0;
    for (int run = 0; run < runs; ++run) {
      const auto moves = versus(row.at("id"), script, {.seed = ++seed, .rounds = script.size()});
      const double rate = 1.0 * std::count(moves.begin(), moves.end(), 'C') / moves.size();
      sum += rate;
      squares += rate * rate;
    }
    const double variance = std::max(squares - sum * sum / runs, 0.0) / (runs - 1);
    const double error = std::hypot(std::sqrt(variance / runs), row.number("standard_error"));
    EXPECT_NEAR(sum / runs, row.number("mean_cooperation_rate"), 4.5 * error + 1e-4)
        << row.at("id");
  }
}

TEST(Classics, ThirtyPlayersEarnTheObservedMatrix) {
  constexpr int rounds = 200;
  constexpr std::array payoffs{3, 0, 5, 1};
  const auto rows = reference_rows("axelrod/tournament-deterministic/payoff-matrix.csv");
  ASSERT_EQ(rows.size(), 30);
  for (const auto& row : rows) {
    for (const auto& column : rows) {
      Player player(named(row.at("id")), {.rounds = rounds});
      Player opponent(named(column.at("id")), {.rounds = rounds});
      double total = 0;
      for (int round = 0; round < rounds; ++round) {
        const tourney::Action own = player.act();
        const tourney::Action other = opponent.act();
        player.observe({own, other});
        opponent.observe({other, own});
        total += payoffs.at(2 * own + other);
      }
      EXPECT_DOUBLE_EQ(total / rounds, row.number(column.at("id")))
          << row.at("id") << " against " << column.at("id");
    }
  }
}

}  // namespace
