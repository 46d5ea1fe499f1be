#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>

#include "support/strategies.hpp"

namespace {

/// The features as docs/reference/train.md lists them, from the two histories.
std::array<double, 13> features(const std::string& own, const std::string& other) {
  const auto rounds = static_cast<double>(own.size());
  const auto at = [](const std::string& moves, std::ptrdiff_t round) {
    return round < 0 || round >= std::ssize(moves) ? 0.0 : moves[round] == 'C' ? 1.0 : -1.0;
  };
  const auto defections = [](const std::string& moves) -> double {
    return std::count(moves.begin(), moves.end(), 'D');
  };
  const auto share = [&](const std::string& moves) {
    return rounds == 0 ? 0 : 2 * defections(moves) / rounds - 1;
  };
  const auto level = [](double count, double half) { return (count - half) / (count + half); };
  const std::ptrdiff_t n = std::ssize(own);
  return {at(other, 0),
          at(other, 1),
          at(own, n - 1),
          at(own, n - 2),
          at(other, n - 1),
          at(other, n - 2),
          share(own),
          share(other),
          level(defections(own), 2),
          level(defections(other), 2),
          level(rounds, 5),
          level(rounds, 100),
          1};
}

TEST(NeuralNetwork, PlaysAsItsFormulaSays) {
  std::mt19937 random(1);
  std::size_t changes = 0;
  for (int hidden = 1; hidden <= 20; ++hidden) {
    std::vector<double> weights(14 * hidden + 1);
    std::string text;
    for (double& weight : weights)
      text += std::to_string(weight = (random() % 2001) / 1000.0 - 1) + ' ';
    std::string other;
    while (other.size() < 50) other += "CD"[random() % 2];
    const std::string own = support::versus(
        "neural-network", other, {.params = {{"hidden", hidden}, {"weights", text.c_str()}}});
    for (std::size_t round = 0; round < own.size(); ++round) {
      const auto inputs = features(own.substr(0, round), other.substr(0, round));
      double output = weights.back();
      for (int unit = 0; unit < hidden; ++unit) {
        const double* own_weights = &weights[14 * unit];
        output += own_weights[13] *
                  std::max(0.0, std::inner_product(inputs.begin(), inputs.end(), own_weights, 0.0));
      }
      if (std::abs(output) > 1e-4) {
        ASSERT_EQ(own[round], output > 0 ? 'C' : 'D') << hidden << ' ' << round;
      }
      changes += round > 0 && own[round] != own[round - 1] ? 1 : 0;
    }
  }
  EXPECT_GT(changes, 100U);
}

TEST(NeuralNetwork, RefusesOtherWeights) {
  for (const char* weights :
       {"1 2 3", "1 1 1 1 1 1 1 1 1 1 1 1 1 1 nan", "1 1 1 1 1 1 1 1 1 1 1 1 1 1 x"}) {
    EXPECT_THROW(
        support::versus("neural-network", "C", {.params = {{"hidden", 1}, {"weights", weights}}}),
        std::runtime_error);
  }
}

}  // namespace
