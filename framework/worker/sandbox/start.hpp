#pragma once

#include <sys/types.h>

#include "plugin/outside/child.hpp"
#include "plugin/plugins.hpp"

namespace tourney::host::sandbox {

/// Where a sandbox has its compiled plugin.
inline constexpr const char* copy_in_sandbox = "/.plugin.so";

/// The supervisor's `tourney_program`, which a worker in an interpreter cannot find by itself.
inline std::filesystem::path supervisors_program;

/// Starts `serve_calls` in a new sandbox that has the source's own files. Throws std::system_error.
pid_t start_sandbox(const Source& source, const Child::Streams& streams);

}  // namespace tourney::host::sandbox
