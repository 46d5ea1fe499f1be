#pragma once

#include <functional>

#include "run/context.hpp"
#include "run/schedule/match_range.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

/// Finds who is to blame for a failure in a range, by jobs on the session's pool. The result has a
/// Blame or, if the failure does not recur, the matches that were played in looking for it.
void isolate_fault(const RunContext& context, const MatchRange& range, const TaskFailure& failure,
                   std::function<void(AssignmentResult&&)> finish);

}  // namespace tourney::host
