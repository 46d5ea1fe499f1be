// The learner extension for a Python class.
#include <tourney/detail/complete_setup.h>

#include <climits>
#include <stdexcept>
#include <string>

#include "python/native/lanes.hpp"
#include "python/native/scope.hpp"
#include "python/native/stream.hpp"

namespace tourney::host::python {

Object PythonLanes::ask(std::uint32_t lane, PyObject* owner, const char* method, PyObject* first,
                        PyObject* second) {
  enter_scope(lanes_[lane].scope);
  spare_position_ = 1;
  const ActiveStream stream(spare_position_, *setup_->host, lane);
  Object answer =
      checked(PyObject_CallFunctionObjArgs(attribute(owner, method).get(), first, second, nullptr));
  state_watch_.after_call();
  return answer;
}

void PythonLanes::tell_all(const char* method) {
  if (!has(learner_.get(), method)) return;
  const Hook hook{checked(PyUnicode_InternFromString(method)), ""};
  for (std::uint32_t lane = 0; lane < lanes_.size(); ++lane) call(hook, lane, nullptr, nullptr);
  poll();
}

void PythonLanes::start_episode() {
  for (Lane& lane : lanes_) {
    lane.position = 0;
    lane.at = {.state = static_cast<int>(setup_->start_state)};
    if (lane.history) lane.history = checked(PyList_New(0));
  }
  tell_all("start_episode");
}

void PythonLanes::freeze() { tell_all("freeze"); }

tourney_policy PythonLanes::policy(std::uint32_t lane) {
  return tracker_.describe(lane, lanes_[lane].at.memory);
}

void PythonLanes::learned(std::uint32_t lane, Archive& archive) {
  PyObject* const player = lanes_[lane].player.get();
  std::string saved;
  if (!archive.loading()) saved = bytes_in(ask(lane, seat_.get(), "save", player).get());
  archive(saved);
  if (!archive.loading()) return;
  ask(lane, seat_.get(), "load", player, new_bytes(saved).get());
}

tourney_policy_hooks PythonLanes::policy_hooks() {
  const auto weigh_lane = [](void* context, std::uint32_t lane, std::uint32_t memory,
                             std::uint32_t state, double* weights) {
    auto& self = *static_cast<PythonLanes*>(context);
    const bool moves = tourney_moves_in(self.setup_, state, 1);
    self.weigh(lane, {static_cast<int>(memory), static_cast<int>(state), moves}, weights);
  };
  const auto remember_in_lane = [](void* context, std::uint32_t lane,
                                   const tourney_transition* seen) {
    auto& self = *static_cast<PythonLanes*>(context);
    PyObject* const last =
        self.views_.round(*seen, false, tourney_moves_in(self.setup_, seen->state, 1));
    return static_cast<std::uint32_t>(self.remember(lane, static_cast<int>(seen->memory), last));
  };
  return {this, weigh_lane, remembers_ ? +remember_in_lane : nullptr,
          has(learner_.get(), "policy_takes_situation"), has(learner_.get(), "fixed_memory")};
}

void PythonLanes::weigh(std::uint32_t lane, Situation at, double* weights) {
  const Object answer =
      ask(lane, seat_.get(), "weights", lanes_[lane].player.get(), views_.situation(at));
  if (spare_position_ != 1) {
    throw Refusal("its `policy` draws a random number. Return the chance of each action instead");
  }
  for_each(answer.get(), [&](PyObject* weight) { *weights++ = real_of(weight); });
}

int PythonLanes::remember(std::uint32_t lane, int memory, PyObject* last) {
  const Object answer = ask(lane, lanes_[lane].player.get(), "remember",
                            checked(PyLong_FromLong(memory)).get(), last);
  const long next = PyIndex_Check(answer.get()) != 0 ? PyLong_AsLong(answer.get()) : -1;
  if (next >= 0 && next <= INT_MAX && spare_position_ == 1) return static_cast<int>(next);
  PyErr_Clear();
  throw std::runtime_error("`remember` returned " + repr_of(answer.get()) +
                           ": a memory is a whole number from 0, and is not drawn at random");
}

void PythonLanes::note_changes(std::uint32_t lane, Situation played) {
  const bool exploring =
      explores_ && PyObject_IsTrue(ask(lane, lanes_[lane].player.get(), "exploring").get()) == 1;
  tracker_.note(lane, played, lanes_[lane].at.memory, exploring);
}

}  // namespace tourney::host::python
