#pragma once

#include <functional>

#include "run/context.hpp"
#include "run/schedule/match_range.hpp"
#include "worker/task_failure.hpp"

namespace tourney::run {

/// Finds who is to blame for a mishap in a unit, by jobs on the session's pool. The outcome has a
/// verdict or, if the mishap does not recur, the work that was played in looking for it.
void inquire(const Venue& venue, const Unit& unit, const Mishap& mishap,
             std::function<void(Outcome&&)> conclude);

}  // namespace tourney::run
