#pragma once

#include <vector>

#include "run/schedule/match_range.hpp"

namespace tourney::host {

/// Those who play a run's units: the workers of this machine, or those of many.
class Executor {
 public:
  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  /// How many units it plays at once. It takes up to twice as many.
  [[nodiscard]] virtual unsigned size() const = 0;
  virtual void give(const Assignment& assignment) = 0;
  /// Waits at most that long. Each assignment comes back as one outcome.
  virtual std::vector<AssignmentResult> collect(double seconds) = 0;
};

}  // namespace tourney::host
