#pragma once

#include <functional>

#include "run/context.hpp"
#include "run/schedule/match_range.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

/// Finds who is to blame for a mishap in a unit, by jobs on the session's pool. The outcome has a
/// verdict or, if the mishap does not recur, the work that was played in looking for it.
void isolate_fault(const RunContext& context, const MatchRange& unit, const TaskFailure& failure,
                   std::function<void(AssignmentResult&&)> conclude);

}  // namespace tourney::host
