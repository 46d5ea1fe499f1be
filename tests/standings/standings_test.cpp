#include "standings/standings.hpp"

#include <gtest/gtest.h>

#include "spec/games/named_games.hpp"
#include "support/matches.hpp"

namespace {

using namespace tourney::host;

TEST(Standings, FollowFromATournamentAndItsTalliesAlone) {
  const NamedGame& named = *find_named_game("prisoners-dilemma");
  std::vector<Value> defaults;
  defaults.reserve(named.parameters.size());
  for (const ParameterInfo& parameter : named.parameters) defaults.push_back(parameter.fallback);
  Tournament tournament;
  tournament.rules.game = named.make(defaults);
  tournament.rules.rounds = 10;
  tournament.rules.final_window = 1;

  const std::vector<std::string> ids = {"cooperator", "defector", "tit-for-tat"};
  std::vector<Entrant> entrants(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) entrants[i].name = ids[i];
  tournament.entrants = std::make_shared<std::vector<Entrant>>(entrants);
  const std::vector<Pairing> pairings = {{0, 1}, {0, 2}, {1, 2}};
  tournament.pairings = {pairings.size(), [&](std::uint64_t number) { return pairings[number]; }};
  Tallies tallies(pairings.size());
  for (std::size_t i = 0; i < pairings.size(); ++i) {
    const PlayResult played =
        support::play(tournament.rules, {{ids[pairings[i][0]]}, {ids[pairings[i][1]]}}, 1);
    tallies.set(i, tallies.kind_of(played.tally.encode()));
  }

  const Standings standings =
      standings_of(tournament, PlayedPairings(tournament, tallies), [](const auto&, auto&) {});
  ASSERT_EQ(standings.size(), 3);
  EXPECT_EQ(ids[standings[0].entrant], "defector");
  EXPECT_DOUBLE_EQ(standings[0].payoff.mean, (5 + 1.4) / 2);
  EXPECT_EQ(ids[standings[1].entrant], "tit-for-tat");
  EXPECT_DOUBLE_EQ(standings[1].payoff.mean, (3 + 0.9) / 2);
  EXPECT_DOUBLE_EQ(standings[2].payoff.mean, (3 + 0.0) / 2);
}

}  // namespace
