#pragma once

#include <cstdint>

#include "worker/task_failure.hpp"

/// A worker's watch on its own peak of resident memory. It checks after every 10 ms of CPU time,
/// since touching memory takes CPU time, and so it works while the supervisor is busy or
/// suspended. Over the budget it sets `TaskMarker::over_memory_budget` and ends the process.
namespace tourney::host {

/// Call it once, on the thread that runs the plugins.
void start_memory_watch(TaskMarker& marker);
void set_memory_budget(std::uint64_t megabytes);
/// Checks the peak now. Call it before handing over a result, so that no brief peak goes unseen.
void enforce_memory_budget();

}  // namespace tourney::host
