#include "compare/paired_estimate.hpp"

#include <gtest/gtest.h>
#include <tourney/random.h>

#include <cmath>
#include <functional>

#include "tally/interval.hpp"

namespace {

using namespace tourney::host;

constexpr PayoffRange range{0, 5};

Scores scores_of(const std::vector<Scores::Repetition>& repetitions) {
  double payoff = 0;
  double rounds = 0;
  for (const Scores::Repetition& one : repetitions) {
    payoff += one.payoff;
    rounds += one.rounds;
  }
  return {repetitions, payoff / rounds};
}

/// The share of 95% intervals that hold the truth, where A earns more than B by `lead(u, v)`, of
/// two uniform numbers, and both share a large random part.
double coverage(std::size_t repetitions, double truth,
                const std::function<double(double, double)>& lead) {
  constexpr int samples = 600;
  std::uint64_t drawn = 0;
  const auto uniform = [&] { return tourney_random_unit(tourney_random_word(1, drawn++)); };
  int covered = 0;
  for (int sample = 0; sample < samples; ++sample) {
    std::vector<Scores::Repetition> a;
    std::vector<Scores::Repetition> b;
    while (a.size() < repetitions) {
      const double shared = 1 + uniform();
      const double first = uniform();
      a.push_back({shared + lead(first, uniform()), 1});
      b.push_back({shared, 1});
    }
    const Interval found = interval(paired_difference(scores_of(a), scores_of(b), range));
    covered += std::abs(found.mean - truth) <= found.ci95 ? 1 : 0;
  }
  return static_cast<double>(covered) / samples;
}

// Three standard errors below 95%, for 600 samples.
constexpr double least_coverage = 0.923;

TEST(PairedDifference, IsTheTextbookPairedErrorWhereDifferencesAreCommon) {
  const Estimate found =
      paired_difference(scores_of({{10, 10}, {21, 10}, {33, 10}, {44, 10}}),
                        scores_of({{10, 10}, {20, 10}, {30, 10}, {40, 10}}), range);
  EXPECT_NEAR(found.mean, 0.2, 1e-12);
  EXPECT_NEAR(found.se.value_or(0), std::sqrt(0.1 / 3 / 4), 1e-12);
}

TEST(PairedDifference, CoversCommonDifferencesWithoutWaste) {
  const double share = coverage(50, 0.05, [](double u, double) { return 0.1 * u; });
  EXPECT_GT(share, least_coverage);
  EXPECT_LT(share, 0.977);
}

TEST(PairedDifference, CoversRareDifferences) {
  for (const std::size_t repetitions : {10, 100}) {
    for (const double chance : {0.003, 0.02, 0.1, 0.3}) {
      const auto fixed = [&](double u, double) { return u < chance ? 2.0 : 0.0; };
      const auto skewed = [&](double u, double v) { return u < chance ? 3 * v * v : 0.0; };
      EXPECT_GT(coverage(repetitions, 2 * chance, fixed), least_coverage)
          << repetitions << " " << chance;
      EXPECT_GT(coverage(repetitions, chance, skewed), least_coverage)
          << repetitions << " " << chance;
    }
  }
}

}  // namespace
