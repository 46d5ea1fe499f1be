#pragma once

#include <functional>
#include <vector>

#include "model/spec.hpp"
#include "run/schedule/match_range.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

struct PlayMode {
  bool skip = true;
  /// One match at a time, so that a mishap names the very match.
  bool narrow = false;
  void serialize(auto& archive) { archive(skip, narrow); }
};

/// The job that plays an assignment. A mishap's `fixture` counts pairings from the unit's first.
/// `seatings` replaces the tournament's own pairings.
Job play_job(const Tournament& tournament, const Assignment& assignment, PlayMode mode,
             std::function<void(AssignmentResult&&)> receive, const Pairings* seatings = nullptr);

}  // namespace tourney::host
