#include "compare/paired_estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "tally/rare_outcomes.hpp"

namespace tourney::host {
namespace {

/// Adds what each repetition moves the mean by: the delta method for a ratio.
void add_influences(const Scores& scores, double sign, std::vector<double>& influences) {
  double all_rounds = 0;
  for (const Scores::Repetition& repetition : scores.repetitions) all_rounds += repetition.rounds;
  for (std::size_t i = 0; i < scores.repetitions.size(); ++i) {
    const auto [payoff, rounds] = scores.repetitions[i];
    influences[i] += sign * (payoff - scores.mean * rounds) / all_rounds;
  }
}

/// Kish's effective number of the repetitions whose difference is not the usual one.
double departing_repetitions(const Scores& a, const Scores& b, std::size_t pairs, double rounding) {
  std::vector<double> differences(pairs);
  for (std::size_t i = 0; i < pairs; ++i) {
    differences[i] = a.repetitions[i].payoff / a.repetitions[i].rounds -
                     b.repetitions[i].payoff / b.repetitions[i].rounds;
  }
  std::vector<double> ordered = differences;
  const auto median = ordered.begin() + std::ssize(ordered) / 2;
  std::nth_element(ordered.begin(), median, ordered.end());
  double sum = 0;
  double squares = 0;
  for (const double difference : differences) {
    const double distance = std::abs(difference - *median);
    if (distance <= rounding) continue;
    sum += distance;
    squares += distance * distance;
  }
  return squares > 0 ? sum * sum / squares : 0;
}

}  // namespace

double rounding_error(PayoffRange range) {
  return 0x1p-48 * std::max(std::abs(range.low), std::abs(range.high));
}

Estimate paired_difference(const Scores& a, const Scores& b, PayoffRange range) {
  const std::size_t pairs = std::min(a.repetitions.size(), b.repetitions.size());
  const double difference = a.mean - b.mean;
  if (pairs < 2) return {difference, std::nullopt, pairs};

  std::vector<double> influences(std::max(a.repetitions.size(), b.repetitions.size()));
  add_influences(a, 1, influences);
  add_influences(b, -1, influences);
  const auto count = static_cast<double>(pairs);
  double variance = 0;
  for (const double influence : influences) variance += influence * influence;
  variance = std::sqrt(variance) > rounding_error(range) ? variance * count / (count - 1) : 0;

  // Close players earn the same in most repetitions, so a sample may hold few of those that differ.
  // In one that it missed, either player could have earned any payoff of the game.
  const double reach =
      std::max(range.high - std::min(a.mean, b.mean), std::max(a.mean, b.mean) - range.low);
  const double departing = departing_repetitions(a, b, pairs, rounding_error(range));
  const double allowance =
      departing > 0
          ? rare_allowance({count, variance, reach}, std::array{Departure{departing, variance}})
          : rare_allowance({count, 0, reach}, {});
  return {difference, std::sqrt(variance + allowance), pairs, allowance};
}

}  // namespace tourney::host
