#pragma once

#include <functional>

#include "model/spec.hpp"
#include "run/schedule/match_range.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

struct PlayMode {
  bool skip = true;
  /// One match at a time, so that a failure identifies its match.
  bool singly = false;
  void serialize(auto& archive) { archive(skip, singly); }
};

/// The job that plays an assignment. A failure's `pairing` counts from the range's first.
/// `other_pairings` replaces the tournament's own pairings.
Job play_job(const Tournament& tournament, const Assignment& assignment, PlayMode mode,
             std::function<void(AssignmentResult&&)> receive,
             const Pairings* other_pairings = nullptr);

}  // namespace tourney::host
