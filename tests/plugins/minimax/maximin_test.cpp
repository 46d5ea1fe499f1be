#include "minimax/maximin.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>
#include <vector>

namespace {

TEST(Maximin, MatchesTheClosedFormOfADiagonalGame) {
  // Each chance is in proportion to the inverse of its payoff.
  const auto found = minimax::solve(std::vector<double>{1, 0, 0, 0, 0.5, 0, 0, 0, 0.25}, 3);
  EXPECT_THAT(found.policy,
              testing::Pointwise(testing::DoubleNear(1e-12), {1. / 7, 2. / 7, 4. / 7}));
  EXPECT_NEAR(found.value, 1. / 7, 1e-12);
}

/// Two mixtures that assure opposite values are both optimal, whatever found them.
void expect_optimal(const std::vector<double>& table, int rows, int columns) {
  std::vector<double> opposed;
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) opposed.push_back(-table[row * columns + column]);
  }
  const auto mine = minimax::solve(table, rows);
  const auto theirs = minimax::solve(opposed, columns);
  for (const auto& policy : {mine.policy, theirs.policy}) {
    EXPECT_THAT(policy, testing::Each(testing::Ge(0)));
    EXPECT_NEAR(std::accumulate(policy.begin(), policy.end(), 0.0), 1, 1e-12);
  }
  // The precision that minimax-q counts on.
  EXPECT_NEAR(mine.value, -theirs.value, 1e-7) << rows << " by " << columns;
}

TEST(Maximin, LeavesNoGapBetweenThePlayersOfRandomGames) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 1500; ++trial) {
    const int most = trial % 100 == 0 ? 60 : 9;
    const int rows = 1 + static_cast<int>(random() % most);
    const int columns = 1 + static_cast<int>(random() % most);
    // Few levels make ties, and a learner's values come near to ties without reaching them.
    const unsigned levels = trial % 3 == 0 ? 1000 : 1 + trial % 3;
    std::vector<double> table;
    for (int cell = 0; cell < rows * columns; ++cell) {
      table.push_back(static_cast<double>(random() % levels) / levels);
      if (trial % 2 == 1) table.back() += std::ldexp(1, -static_cast<int>(random() % 60));
    }
    expect_optimal(table, rows, columns);
  }
}

}  // namespace
