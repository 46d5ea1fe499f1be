#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tourney/rounds_needed.hpp>

namespace learners {

/// The rounds in which a factor each round takes `start` down to `end`. It is 0 for a value that
/// never falls, since exploring is then no phase that ends.
inline double rounds_to_fall(double start, double factor, double end) {
  if (start <= end || factor >= 1) return 0;
  return factor > 0 ? std::ceil(std::log(end / start) / std::log(factor)) : 1;
}

/// A match of twice the exploring, rounded up to one significant digit, and at least `least`.
inline tourney::RoundsNeeded after_exploring(double exploring, double least) {
  constexpr double longest = 1e18;
  double unit = 1;
  while (10 * unit < 2 * exploring) unit *= 10;
  const double match = std::clamp(std::ceil(2 * exploring / unit) * unit, least, longest);
  return {static_cast<std::int64_t>(match),
          static_cast<std::int64_t>(std::min(exploring, longest))};
}

}  // namespace learners
