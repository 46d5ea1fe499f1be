#pragma once

#include <Python.h>
#include <tourney/abi.h>
#include <tourney/ext/slow.h>

#include <cstdint>

namespace tourney::host::python {

class PythonLanes;

/// The slow extension for a class with `async def act`. `tourney._slow.calls` runs its coroutines.
class SlowLanes {
 public:
  /// For `tourney_strategy.extension`: this one, and those that the SDK's offer has.
  static const void* extension(const tourney_strategy* strategy, const char* id);
  /// Stands in for the host, where there is none: calls each lane once, and waits for all.
  static void act(PythonLanes& lanes, std::uint64_t round, std::uint32_t count,
                  std::uint8_t* moves);
  /// The module's functions for calls, ending with an empty entry.
  static PyMethodDef* functions();

 private:
  static void start(PythonLanes& lanes, const tourney_call& call);
  static void recall(PythonLanes& lanes, std::uint32_t lane, const char* changes,
                     std::uint64_t bytes);
  static PyObject* player_state(PythonLanes& lanes, std::uint32_t lane);
  static PyObject* run_in_call(PyObject* arguments);
  static PyObject* answer_call(PyObject* arguments);
};

}  // namespace tourney::host::python
