#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "solver/markov/chain.hpp"
#include "solver/match_chain.hpp"

namespace tourney::host {

/// The expected value, over some steps, of a figure that is given by event.
inline double expected(std::span<const Step> steps, const std::vector<double>& by_event) {
  double mean = 0;
  for (const Step& step : steps) mean += step.chance * by_event[step.event];
  return mean;
}

/// Where a chain's play ends up. Figures are by state. The constructor throws Intractable.
class LongRun {
 public:
  explicit LongRun(const MatchChain& chain);

  /// From a figure for a round in each state, to its long-run mean in play from there.
  [[nodiscard]] std::vector<double> means(std::vector<double> figure) const;
  /// The expected rounds until play is in a state to which it will always come back.
  [[nodiscard]] std::vector<double> rounds_to_settle() const;

 private:
  std::size_t size_;
  Chain<double> reduced_;
};

/// The discounted sum of the payoffs, which are by event, from each state. Throws Intractable.
std::vector<double> discounted_values(const MatchChain& chain, const std::vector<double>& payoffs,
                                      double discount);

}  // namespace tourney::host
