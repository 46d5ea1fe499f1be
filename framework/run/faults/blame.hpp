#pragma once

#include <set>
#include <string>
#include <vector>

#include "run/context.hpp"
#include "run/schedule/match_range.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

using EntrantNames = std::set<std::string>;

/// The --set flags that pick one tournament of a sweep or suite, each after a space.
std::string sweep_flags(const Spec& spec, const Tournament& tournament);

/// Blames a seat in the range's first pairing.
Blame blame_for(const RunContext& context, const MatchRange& range, std::size_t seat,
                const TaskFailure& failure);

/// The blames that disqualify, one for each entrant, by name. A fault against a disqualified
/// opponent does not count: the tournament without that opponent has no such match, and the
/// standings must not depend on which fault was found first.
std::vector<Blame> upheld(const std::vector<Blame>& blames);

EntrantNames entrants_of(const std::vector<Blame>& blames);

}  // namespace tourney::host
