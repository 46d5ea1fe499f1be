#pragma once

#include <memory>

#include "plugin/outside/outside_library.hpp"
#include "plugin/plugins.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host::sandbox {

/// Loads the source in a sandbox, and stands in for its strategies. Throws SpecError if it will not
/// load. That, and any call into it, may also throw Failure.
std::shared_ptr<OutsideLibrary> remote_library(const Source& source, TaskMarker& marker);

}  // namespace tourney::host::sandbox
