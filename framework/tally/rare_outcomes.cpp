#include "tally/rare_outcomes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "tally/figures.hpp"

namespace tourney::host {
namespace {

/// The allowance is the variance of this many further matches, as in Agresti and Coull's interval.
constexpr double further_matches = 2;
/// This many departures are taken to show how large a departure can be.
constexpr double enough_departures = 8;

double squared(double value) { return value * value; }

}  // namespace

double rare_allowance(const SampledMean& sample, std::span<const Departure> departures) {
  const double farthest = squared(sample.reach / (sample.matches + further_matches));
  if (sample.variance == 0) return further_matches * farthest;

  const double common = sample.matches / 2;
  double rare_variance = 0;
  double rare_deviation = 0;
  double weighted_matches = 0;
  for (const Departure& departure : departures) {
    if (departure.matches >= common) continue;
    rare_variance += departure.variance;
    rare_deviation += std::sqrt(departure.variance);
    weighted_matches += departure.variance * departure.matches;
  }
  if (rare_variance == 0) return 0;
  const double seen = weighted_matches / rare_variance;

  // Rare outcomes that explain little of the variance, even if they come together, add little.
  const double explained = std::min(1.0, squared(rare_deviation) / sample.variance);
  const double like_those_seen = sample.variance * std::max(0.0, 1 / seen - 1 / common);
  // Where a few departures explain most of it, larger ones may have been missed.
  const double few = std::max(0.0, 1 - seen / std::min(enough_departures, sample.matches / 3));
  const double doubt = squared(few) * std::max(0.0, 2 * explained - 1);
  return further_matches * (squared(explained) * like_those_seen + squared(doubt) * farthest);
}

Estimate share_of_matches(double share, std::uint64_t matches, bool chance, int parts) {
  if (!chance) return {share / parts, 0, matches};
  if (matches < 2) return {share / parts, std::nullopt, matches};

  const auto count = static_cast<double>(matches);
  const double variance = share * (1 - share) / (count - 1) / (parts * parts);
  const double minority = std::min(share, 1 - share);
  const double allowance = rare_allowance({count, variance, (1 - minority) / parts},
                                          std::array{Departure{minority * count, variance}});
  return {share / parts, std::sqrt(variance + allowance), matches, allowance};
}

}  // namespace tourney::host
