#pragma once

#include <cstdio>

#include "model/spec.hpp"
#include "standings/standings.hpp"
#include "tally/tallies.hpp"

namespace tourney::host {

/// How often each ranked player chose each action, with its opponents weighted as in the
/// leaderboard. Prints nothing for a large field, or a game of C and D, which has `cooperation`.
void print_action_shares(std::FILE* out, const Tournament& tournament, const Tallies& tallies,
                         const Standings& standings);

}  // namespace tourney::host
