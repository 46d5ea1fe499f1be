#include "run/schedule/pacing.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace tourney::host {
namespace {

/// The matches of a player's first five calls, if a call and each of its matches cost that much.
std::vector<std::uint64_t> calls_of(double seconds_a_call, double seconds_a_match,
                                    std::uint64_t rounds = 200) {
  Pacing pacing;
  std::vector<std::uint64_t> calls;
  while (calls.size() < 5) {
    const std::uint64_t matches = std::min<std::uint64_t>(pacing.most_matches({7}), 1000);
    const double seconds = seconds_a_call + seconds_a_match * static_cast<double>(matches);
    pacing.record({7}, {matches, matches * rounds, seconds});
    calls.push_back(matches);
  }
  return calls;
}

using Calls = std::vector<std::uint64_t>;

TEST(Pacing, LeavesQuickPlayersTheirBatches) {
  EXPECT_EQ(calls_of(0, 1e-4), (Calls{1, 1000, 1000, 1000, 1000}));
  EXPECT_EQ(calls_of(5, 0.1, 100'000'000), (Calls{1, 1000, 1000, 1000, 1000}));
  EXPECT_EQ(Pacing().most_matches({}), Pacing::unlimited);
}

TEST(Pacing, GivesSlowPlayersASecondOrTwoMatches) {
  EXPECT_EQ(calls_of(0, 0.125), (Calls{1, 8, 8, 8, 8}));
  EXPECT_EQ(calls_of(0, 30), (Calls{1, 2, 2, 2, 2}));
}

TEST(Pacing, FillsTheBatchOfAPlayerThatWaitsOnceForAll) {
  EXPECT_EQ(calls_of(30, 0), (Calls{1, 2, 32, 256, 256}));
}

}  // namespace
}  // namespace tourney::host
