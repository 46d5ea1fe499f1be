#include "python/native/slow_lanes.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "python/native/lanes.hpp"
#include "python/native/scope.hpp"
#include "python/native/stream.hpp"

namespace tourney::host::python {
namespace {

using Boundary = detail::Boundary<PythonLanes>;

/// A capsule of this name holds a `tourney_call`, and its context is the call's PythonLanes.
constexpr const char* capsule_name = "tourney.call";

const tourney_call& call_in(PyObject* capsule) {
  const void* call = PyCapsule_GetPointer(capsule, capsule_name);
  if (call == nullptr) throw_pending();
  return *static_cast<const tourney_call*>(call);
}

PythonLanes& lanes_in(PyObject* capsule) {
  return *static_cast<PythonLanes*>(PyCapsule_GetContext(capsule));
}

Object calls_module() { return checked(PyImport_ImportModule("tourney._slow.calls")); }

void wait(double seconds) {
  const Object module(PyImport_ImportModule("tourney._slow.calls"));
  if (!module || !Object(PyObject_CallMethod(module.get(), "wait", "d", seconds))) {
    PyErr_WriteUnraisable(module.get());
  }
}

PyObject* fail_call(PyObject* arguments) {
  PyObject* capsule = nullptr;
  const char* reason = nullptr;
  int final = 0;
  if (PyArg_ParseTuple(arguments, "Oyp", &capsule, &reason, &final) == 0) return nullptr;
  const tourney_call& call = call_in(capsule);
  call.fail(call.context, reason, final);
  return Py_BuildValue("");
}

}  // namespace

const void* SlowLanes::extension(const tourney_strategy* strategy, const char* id) {
  static constexpr tourney_slow slow{
      [](void* batch, const tourney_call* call) {
        Boundary::catching(batch, [=](PythonLanes& lanes) { start(lanes, *call); });
      },
      wait,
      [](void* batch, std::uint32_t lane, const void* changes, std::uint64_t bytes) {
        return Boundary::catching(batch, [=](PythonLanes& lanes) {
          recall(lanes, lane, static_cast<const char*>(changes), bytes);
        });
      }};
  const std::string_view wanted = id;
  if (wanted == TOURNEY_EXT_SLOW) return &slow;
  // Validation is withheld: it plays rounds, and a slow player's may be paid for.
  return wanted != TOURNEY_EXT_VALIDATE ? detail::Offer::extension(strategy, id) : nullptr;
}

PyObject* SlowLanes::player_state(PythonLanes& lanes, std::uint32_t lane) {
  PythonLanes::Lane& own = lanes.lanes_[lane];
  if (!own.slow_state) {
    own.slow_state =
        checked(PyObject_CallMethod(calls_module().get(), "PlayerState", "OOO", own.player.get(),
                                    lanes.seat_.get(), own.scope ? own.scope.get() : Py_None));
  }
  return own.slow_state.get();
}

void SlowLanes::start(PythonLanes& lanes, const tourney_call& call) try {
  keep_other_threads_apart();
  const Object turn = checked(PyLong_FromUnsignedLongLong(call.round));
  const Object coroutine = lanes.call(lanes.act_, call.lane, turn.get(), nullptr);
  const Object capsule =
      checked(PyCapsule_New(const_cast<tourney_call*>(&call), capsule_name, nullptr));
  PyCapsule_SetContext(capsule.get(), &lanes);
  checked(PyObject_CallMethod(calls_module().get(), "Call", "OOOd", capsule.get(), coroutine.get(),
                              player_state(lanes, call.lane), call.seconds));
} catch (const std::exception& error) {
  call.fail(call.context, error.what(), 1);
}

// The changes of a call are the position in the player's stream, a space, and those of its state.
void SlowLanes::recall(PythonLanes& lanes, std::uint32_t lane, const char* changes,
                       std::uint64_t bytes) {
  const std::string text(changes, bytes);
  std::size_t digits = 0;
  const std::uint64_t position = std::stoull(text, &digits);
  const Object state = new_bytes(std::string_view(text).substr(digits));
  lanes.ask(lane, player_state(lanes, lane), "recall", state.get());
  lanes.lanes_[lane].position = position;
}

PyObject* SlowLanes::answer_call(PyObject* arguments) {
  PyObject* capsule = nullptr;
  unsigned char move = 0;
  const char* state = nullptr;
  if (PyArg_ParseTuple(arguments, "Oby", &capsule, &move, &state) == 0) return nullptr;
  const tourney_call& call = call_in(capsule);
  const std::string changes =
      std::to_string(lanes_in(capsule).lanes_[call.lane].position) + " " + state;
  call.answer(call.context, move, changes.data(), changes.size());
  return Py_BuildValue("");
}

PyObject* SlowLanes::run_in_call(PyObject* arguments) {
  PyObject* capsule = nullptr;
  PyObject* function = nullptr;
  PyObject* given = nullptr;
  if (PyArg_ParseTuple(arguments, "OOO", &capsule, &function, &given) == 0) return nullptr;
  const tourney_call& call = call_in(capsule);
  PythonLanes& lanes = lanes_in(capsule);
  PythonLanes::Lane& lane = lanes.lanes_[call.lane];
  call.resume(call.context);
  enter_scope(lane.scope);
  const ActiveStream stream(lane.position, *lanes.setup_->host, call.lane);
  return PyObject_CallObject(function, given);
}

void SlowLanes::act(PythonLanes& lanes, std::uint64_t round, std::uint32_t count,
                    std::uint8_t* moves) {
  struct Ending {
    std::optional<std::uint8_t> move;
    std::optional<std::string> failure;
  };
  std::vector<Ending> endings(count);
  std::vector<tourney_call> calls(count);
  for (std::uint32_t lane = 0; lane < count; ++lane) {
    calls[lane] = {sizeof(tourney_call),
                   lane,
                   round,
                   INFINITY,
                   &endings[lane],
                   [](void*) {},
                   [](void* ending, std::uint8_t move, const void*, std::uint64_t) {
                     static_cast<Ending*>(ending)->move = move;
                   },
                   [](void* ending, const char* reason, std::int32_t) {
                     static_cast<Ending*>(ending)->failure = reason;
                   }};
    start(lanes, calls[lane]);
  }
  const auto goes_on = [](const Ending& ending) { return !ending.move && !ending.failure; };
  while (std::any_of(endings.begin(), endings.end(), goes_on)) wait(1);
  for (const Ending& ending : endings) {
    if (ending.failure) throw std::runtime_error(*ending.failure);
    *moves++ = ending.move.value_or(0);
  }
}

PyMethodDef* SlowLanes::functions() {
  static PyMethodDef functions[] = {
      {"run_in_call", guarded<run_in_call>, METH_VARARGS, "Calls a function as a call's player."},
      {"answer_call", guarded<answer_call>, METH_VARARGS, "Ends a call with a move."},
      {"fail_call", guarded<fail_call>, METH_VARARGS, "Ends a call with a reason."},
      {}};
  return functions;
}

}  // namespace tourney::host::python
