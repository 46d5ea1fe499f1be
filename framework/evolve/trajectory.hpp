#pragma once

#include <cstddef>
#include <vector>

#include "evolve/proportion.hpp"

namespace tourney::host {

/// The share of each type at one time.
struct Census {
  double generation = 0;
  std::vector<Proportion> shares;
};

/// At even intervals, from the start to the end.
using Trajectory = std::vector<Census>;
inline constexpr std::size_t trajectory_intervals = 200;

struct Abundance {
  Trajectory trajectory;
  /// [type]: its share over the second half of the time.
  std::vector<Proportion> shares;
};

}  // namespace tourney::host
