#pragma once

#include <functional>

#include "plugin/interpreter.hpp"

namespace tourney::host::sandbox {

/// The whole life of a sandbox's process: loads one source as a worker would, and makes the calls
/// that come on standard input. Its parent stays behind, to tell the worker how it ended.
[[noreturn]] void serve_calls(const Interpreter& interpreter,
                              const std::function<void()>& confine_child = {});

}  // namespace tourney::host::sandbox
