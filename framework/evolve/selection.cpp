#include "evolve/selection.hpp"

#include <algorithm>

namespace tourney::host {

double linear_fitness(double payoff, double intensity) {
  const double unit = std::max(1.0, intensity);
  const double base = (1 - intensity) / unit;
  const double fitness = base + intensity / unit * payoff;
  // If the two terms cancel, the remainder is rounding error.
  return std::abs(fitness) <= 1e-12 * std::abs(base) ? 0 : fitness;
}

Selection::Selection(const PayoffMatrix& payoffs, const Evolution& evolution)
    : types_(payoffs.size()),
      // The replicator equation is the same for either fitness.
      linear_(evolution.fitness == Evolution::Fitness::linear &&
              evolution.process == Evolution::Process::moran) {
  for (const auto& row : payoffs) scores_.insert(scores_.end(), row.begin(), row.end());
  const double highest = *std::max_element(scores_.begin(), scores_.end());
  double intensity = evolution.selection;
  if (linear_) {
    const double fittest = linear_fitness(highest, intensity);
    for (double& value : scores_) {
      value = fittest > 0 ? std::max(0.0, linear_fitness(value, intensity)) / fittest : 1;
    }
    return;
  }
  const double range = highest - *std::min_element(scores_.begin(), scores_.end());
  // At this spread the fitter type always wins. A larger one would let rounding break true ties.
  constexpr double most_spread = 1e9;
  if (intensity * range > most_spread) intensity = most_spread / range;
  spread_ = intensity * range;
  for (double& value : scores_) value = intensity * (value - highest);
}

}  // namespace tourney::host
