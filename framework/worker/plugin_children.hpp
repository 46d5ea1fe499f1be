#pragma once

#include "worker/task_failure.hpp"

/// How a worker treats the processes that its plugins start.
namespace tourney::host {

/// Lets the worker outlive the signals that a scheduler sends to every process of a job, since it
/// is for the supervisor to end it. A child of the worker still takes their default actions.
void disregard_job_signals();

/// Keeps a forked copy of the worker from acting as the worker. The copy loses the `socket`, exits
/// when it returns from the plugin's call, and dies with the worker. `marker` must start a mapping
/// of its own.
///
/// One call plays many matches, so a copy that returns from a strategy meets the same `fork` in
/// the next match, and the copies would double with each. A copy that forks within such a call
/// therefore sets `TaskMarker::forked_twice` and ends the worker, and the matches are played
/// singly.
void contain_forks(TaskMarker& marker, int socket);

}  // namespace tourney::host
