#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <tourney/random.hpp>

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

TEST(Random, AChanceIsMetExactlyWhenTheUniformDrawIsBelowIt) {
  for (std::uint64_t key = 1; key < 2000; ++key) {
    const double draw = tourney_random_unit(tourney_random_word(key, 0));
    for (const double p : {draw, std::nextafter(draw, 1), std::nextafter(draw, 0), draw / 3, 1e-300,
                           5e-324, 0.0, -0.0, -1.0, 1.0, 7.0, HUGE_VAL}) {
      std::uint64_t position = key;
      EXPECT_EQ(tourney::Random(position, key).chance(p), draw < p) << p;
      std::uint64_t again = key;
      EXPECT_EQ(tourney::Random(again, tourney_host{}, 0, key).chance(p), draw < p) << p;
      EXPECT_EQ(again, position);
      EXPECT_EQ(position != key, p > 0 && p < 1) << p;
    }
  }
}
