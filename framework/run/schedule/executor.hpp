#pragma once

#include <vector>

#include "run/schedule/match_range.hpp"

namespace tourney::host {

/// Plays assignments, on the workers of this machine or of many.
class Executor {
 public:
  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  /// How many assignments it plays at once. It accepts up to twice as many.
  [[nodiscard]] virtual unsigned size() const = 0;
  virtual void give(const Assignment& assignment) = 0;
  /// Waits at most that long. Each assignment comes back as one result.
  virtual std::vector<AssignmentResult> collect(double seconds) = 0;
};

}  // namespace tourney::host
