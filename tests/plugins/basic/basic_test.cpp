#include <gtest/gtest.h>

#include <algorithm>

#include "support/strategies.hpp"

using support::versus;

TEST(Basic, FixedPlayersIgnoreTheOpponent) {
  EXPECT_EQ(versus("cooperator", "CDCD"), "CCCC");
  EXPECT_EQ(versus("defector", "CDCD"), "DDDD");
}

TEST(Basic, TitForTatCopiesARoundLater) { EXPECT_EQ(versus("tit-for-tat", "DCDDC"), "CDCDD"); }

TEST(Basic, ScriptRepeatsItsMoves) {
  EXPECT_EQ(versus("script", "DDDDDDD", {.params = {{"moves", "CCD"}}}), "CCDCCDC");
  EXPECT_EQ(versus("script", "DDD", {.params = {{"moves", "D, C"}}}), "DCD");
  EXPECT_THROW(versus("script", "D", {.params = {{"moves", "CXD"}}}), std::runtime_error);
}

TEST(Basic, RandomCooperatesHalfTheTime) {
  const std::string moves = versus("random", std::string(10'000, 'C'));
  EXPECT_NEAR(std::count(moves.begin(), moves.end(), 'C'), 5'000, 4 * 50);
}
