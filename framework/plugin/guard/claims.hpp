// Tests of what a strategy claims about its play, by playing it. Each goes on for a thousand rounds
// or the whole match, and then until its deadline.
#pragma once

#include <tourney/ext/automaton.h>
#include <tourney/ext/settled.h>

#include <chrono>
#include <functional>
#include <memory>

#include "plugin/guard/watched_batch.hpp"

namespace tourney::host {

using Deadline = std::chrono::steady_clock::time_point;

/// Whether a batch of one lane, at the round of the promise, plays its part of the cycle.
bool keeps_to(WatchedBatch& player, const tourney_cycle& cycle, Deadline deadline);

/// Whether fresh batches of one lane make only moves that the table allows, against opponents who
/// always play their first action, always their last, and at random.
bool follows(const tourney_table& table, const std::function<std::unique_ptr<WatchedBatch>()>& make,
             Deadline deadline);

}  // namespace tourney::host
