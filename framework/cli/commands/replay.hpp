#pragma once

#include <string>
#include <vector>

#include "model/spec.hpp"
#include "replay/replay_task.hpp"

/// What `tourney replay` and Python's matches have in common.
namespace tourney::host::cli {

/// The match of these entrants in the spec's first tournament, seated as by `pairing_of`.
ReplayRequest match_of(const Spec& spec, const std::vector<std::string>& names, bool any_may_meet);

/// The entrants' names, by seat.
std::vector<std::string> seat_names(const ReplayRequest& request);

/// The error for a match in which no round was played.
inline constexpr const char* episode_not_reached =
    "this repetition ended before that episode, since its policies were stable (`until_stable`); "
    "ask for an earlier episode";

}  // namespace tourney::host::cli
