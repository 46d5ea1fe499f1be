#pragma once

#include <optional>

namespace tourney::host {

/// A chance or a share, with its standard error and its 95% interval. One run of a simulation
/// gives no error, and NaN for the ends of the interval.
struct Proportion {
  double mean = 0;
  std::optional<double> se = 0;
  double low = mean;
  double high = mean;
  /// The variance of the mean that the runs show, with no allowance for what they may have missed.
  double run_variance = 0;
};

}  // namespace tourney::host
