// The ways of solving a chain, against each other.
#include "solver/markov/chain.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "model/population/random_stream.hpp"
#include "solver/mixing.hpp"

namespace {

using namespace tourney::host;

// Rows that stay put make anchors, which fall anywhere in a panel.
TEST(Chain, GivesTheSameBitsAtAnyHeight) {
  for (int trial = 0; trial < 200; ++trial) {
    RandomStream draws(3, trial);
    std::vector<std::vector<Link>> links(1 + draws.below(100));
    std::vector<std::uint32_t> order;
    for (std::uint32_t state = 0; state < links.size(); ++state) {
      const auto any = [&] { return static_cast<std::uint32_t>(draws.below(links.size())); };
      const double chance = 0.1 + 0.8 * draws.unit();
      links[state] = {{any(), chance}, {any(), 1 - chance}};
      if (draws.unit() < 0.02 * (trial % 5)) links[state] = {{state, 1}};
      order.insert(order.begin() + static_cast<int>(draws.below(state + 1)), state);
    }
    const auto solved = [&](auto chain) {
      chain.reduce(order, [&](std::uint32_t state) { return links[state]; });
      return chain.shares(0);
    };
    ASSERT_EQ(solved(Chain<double, 16>()), solved(Chain<double>())) << "trial " << trial;
  }
}

TEST(Mixing, AgreesWithReductionAndGivesTheSameBitsOnEveryInstructionSet) {
  constexpr std::uint32_t size = 300;
  RandomStream draws(4, 0);
  MatchChain match;
  match.add({1, 0, 1});
  match.end_row();
  while (match.size() < size) {
    const std::size_t steps = 3 + draws.below(3);
    for (std::size_t step = 0; step < steps; ++step) {
      match.add({static_cast<std::uint32_t>(1 + draws.below(size - 1)),
                 static_cast<std::uint32_t>(draws.below(4)), 1 / static_cast<double>(steps)});
    }
    match.end_row();
  }
  Chain<double> chain;
  chain.reduce(removal_order(match), [&](std::uint32_t from) { return match[from]; });
  const std::vector<double> visits = chain.shares(0);
  std::vector<double> expected(4);
  for (std::uint32_t from = 1; from < size; ++from) {
    for (const Step& step : match[from]) expected[step.event] += visits[from] * step.chance;
  }

  const std::vector<double> found = shares_by_mixing(match);
  ASSERT_EQ(found.size(), 4);
  for (int outcome = 0; outcome < 4; ++outcome)
    EXPECT_NEAR(found[outcome], expected[outcome], 1e-12);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(shares_by_mixing(match), found) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
