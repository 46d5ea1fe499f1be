// The markets' payoffs and benchmarks, against values worked out from their definitions.
#include "reading.hpp"

namespace {

using namespace tourney::host;
using Numbers = std::vector<double>;

TEST(Markets, TheLogitMarketStatesCalvanosProfits) {
  const Game game = game_of("bertrand");
  EXPECT_NEAR(game.competitive_payoffs.at(1), 0.2229, 5e-5);
  EXPECT_NEAR(game.monopoly_payoffs.at(1), 0.3375, 5e-5);
  const Game ends = game_of("{name: bertrand, players: 3, prices: 2, xi: 0}");
  EXPECT_EQ(ends.competitive_payoffs, Numbers(3, ends.payoffs[0].front()));
  EXPECT_EQ(ends.monopoly_payoffs, Numbers(3, ends.payoffs[0].back()));
}

TEST(Markets, TheCheapestFirmsShareTheDemand) {
  const Game game =
      game_of("{name: plain-bertrand, prices: 3, lowest: 1, highest: 5, cost: 2, slope: 0.1}");
  EXPECT_EQ(game.actions[0], (Texts{"1", "3", "5"}));
  EXPECT_EQ(game.payoffs[0], (Numbers{-0.45, -0.9, -0.9, 0, 0.35, 0.7, 0, 0, 0.75}));
  EXPECT_EQ(game.competitive_payoffs, (Numbers{0, 0}));
  EXPECT_EQ(game.monopoly_payoffs, (Numbers{0.75, 0.75}));
  EXPECT_EQ(game_of("plain-bertrand").monopoly_payoffs, (Numbers{4, 4}));
  const Game three = game_of("{name: plain-bertrand, players: 3, prices: 2, lowest: 5}");
  EXPECT_EQ(three.payoffs[0], (Numbers{1, 1.5, 1.5, 3, 0, 0, 0, 2.6666666667}));
  EXPECT_EQ(three.competitive_payoffs, Numbers(3, 1));
}

TEST(Markets, CournotHasTheTextbookEquilibrium) {
  const Game game = game_of("cournot");
  EXPECT_EQ(game.actions[0][1], "72.5");
  const std::size_t nash = 12;
  EXPECT_EQ(game.payoffs[0][nash * 16], 10'000);
  for (std::size_t own = 0; own < 15; ++own) EXPECT_LE(game.payoffs[0][own * 15 + nash], 10'000);
  EXPECT_EQ(game.competitive_payoffs, Numbers(2, 10'000));
  EXPECT_EQ(game.monopoly_payoffs, Numbers(2, 11'250));
  const Game three = game_of(
      "{name: cournot, players: 3, quantities: 7, lowest: 0, highest: 6, intercept: 26, "
      "slope: 2, cost: 2}");
  EXPECT_TRUE(three.symmetric());
  EXPECT_EQ(three.competitive_payoffs, Numbers(3, 18));
  EXPECT_EQ(three.monopoly_payoffs, Numbers(3, 24));
  EXPECT_EQ(three.payoffs[0][2 * 57], 24);
  EXPECT_EQ(three.payoffs[0].back(), -12);
}

TEST(Markets, AnAuctionsWinnerPaysTheFirstOrSecondBid) {
  const std::string bids = "-price-auction, bids: 3, lowest: 1, highest: 3, value: 5}";
  EXPECT_EQ(game_of("{name: first" + bids).payoffs[0], (Numbers{2, 0, 0, 3, 1.5, 0, 2, 2, 1}));
  const Game second = game_of("{name: second" + bids);
  EXPECT_EQ(second.payoffs[0], (Numbers{2, 0, 0, 4, 1.5, 0, 4, 3, 1}));
  EXPECT_EQ(second.competitive_payoffs, Numbers(2, 1));
  EXPECT_EQ(second.monopoly_payoffs, Numbers(2, 2));
}

TEST(Markets, OneInWhichCollusionGainsNothingHasNoProfitGain) {
  EXPECT_TRUE(game_of("{name: plain-bertrand, cost: 20}").monopoly_payoffs.empty());
}

TEST(Markets, AGridMustRise) {
  expect_refusals(
      {{up_to_game + "{name: cournot, lowest: 200}", "s.yaml:2", "below `highest`"},
       {up_to_game + "{name: first-price-auction, highest: 0.0501}", "s.yaml:2", "bids lie"}});
}

}  // namespace
