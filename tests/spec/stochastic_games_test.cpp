// The named games with states, turns or signals, against values worked out from their definitions.
#include "reading.hpp"

namespace {

using namespace tourney::host;
using Numbers = std::vector<double>;

TEST(StochasticGames, TheAlternatingDilemmaIsItsTable) {
  Game table = game_of(
      "{actions: [C, D], payoffs: [[[4, 4], [0, 5]], [[5, 0], [1, 1]]], states: {"
      "turn-0: {movers: [0], next: turn-1}, turn-1: {movers: [1], next: turn-0}}}");
  table.name = "alternating-dilemma";
  EXPECT_EQ(game_of("{name: alternating-dilemma, R: 4}"), table);
}

TEST(StochasticGames, TwoDonationsAreTheirTable) {
  const std::string next = "next: [[rich, &half {rich: 0.5, poor: 0.5}], [*half, poor]]";
  Game table = game_of("{actions: [C, D], states: {rich: {matrices: [[[1, -1], [2, 0]]], " + next +
                       "}, poor: {matrices: [[[0.2, -1], [1.2, 0]]], " + next + "}}}");
  table.name = "two-donations";
  EXPECT_EQ(game_of("{name: two-donations, rich_after_cd: 0.5}"), table);
}

TEST(StochasticGames, FirmsThatPriceInTurnEarnOnTheStandingPrices) {
  const Game game = game_of("alternating-bertrand");
  ASSERT_EQ(game.actions[0].size(), 7);
  for (const std::size_t state : {0, 1}) {
    EXPECT_EQ(game.states[state].movers, 1U << state);
    EXPECT_EQ(game.payoffs[0][game.event(state, 0, 3 * 7 + 3)], 0.125);
    EXPECT_NEAR(game.payoffs[0][game.event(state, 0, 2 * 7 + 3)], 2.0 / 9, 1e-10);
    EXPECT_EQ(game.payoffs[1][game.event(state, 0, 2 * 7 + 3)], 0);
  }
  EXPECT_EQ(game.competitive_payoffs, Numbers(2, 0));
  EXPECT_EQ(game.monopoly_payoffs, Numbers(2, 0.125));
  EXPECT_EQ(game_of("{name: alternating-bertrand, players: 3}").next.back().front().state, 0);
}

TEST(StochasticGames, CournotsFirmsSeeThePrice) {
  const Game game = game_of("cournot-shocks");
  ASSERT_EQ(game.events(), 2 * 15 * 15);
  EXPECT_EQ(game.signals.at(1).names.size(), 37);
  for (std::size_t event = 0; event < game.events(); ++event) {
    const auto output = [&](std::size_t seat) { return 70 + 2.5 * game.action_of(event, seat); };
    const double price = (game.shock_of(event) == 0 ? 290 : 310) - output(0) - output(1);
    for (const std::size_t seat : {0, 1}) {
      EXPECT_EQ(std::stod(game.signals[seat].names[game.signals[seat].by_event[event]]), price);
      EXPECT_EQ(game.payoffs[seat][event], output(seat) * price);
    }
  }
  EXPECT_EQ(game.competitive_payoffs, Numbers(2, 10'000));
  EXPECT_EQ(game.monopoly_payoffs, Numbers(2, 11'250));
  EXPECT_EQ(game_of("{name: cournot-shocks, shock: 0}").payoffs, game_of("cournot").payoffs);
}

TEST(StochasticGames, OnePastALimitIsRefused) {
  expect_refusals(
      {{up_to_game + "{name: cournot-shocks, quantities: 90}", "s.yaml:2", "limit of signals"},
       {up_to_game + "{name: cournot-shocks, players: 3, quantities: 21}", "s.yaml:2", "16,384"},
       {up_to_game + "{name: alternating-bertrand, prices: 100}", "s.yaml:2", "16,384"}});
}

}  // namespace
