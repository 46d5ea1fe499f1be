#include "python/native/lanes.hpp"

#include <tourney/detail/complete_setup.h>
#include <tourney/outcome.h>

#include <array>
#include <stdexcept>
#include <tourney/detail/trial_rounds.hpp>
#include <utility>

#include "python/native/library.hpp"
#include "python/native/scope.hpp"
#include "python/native/slow_lanes.hpp"
#include "python/native/stream.hpp"

namespace tourney::host::python {

Object values_of(const tourney_strategy& strategy, const tourney_value* values) {
  return tuple_of(strategy.parameter_count, [&](auto i) {
    switch (strategy.parameters[i]->type) {
      case TOURNEY_INTEGER:
        return checked(PyLong_FromLongLong(values[i].integer));
      case TOURNEY_REAL:
        return checked(PyFloat_FromDouble(values[i].real));
      case TOURNEY_FLAG:
        return checked(PyBool_FromLong(values[i].integer));
      default:
        return checked(PyUnicode_FromString(values[i].text));
    }
  });
}

void add_probes(PyObject* readings, Probes& out) {
  for_each(readings, [&](PyObject* pair) {
    out.add(text_of(PyTuple_GetItem(pair, 0)), real_of(PyTuple_GetItem(pair, 1)));
  });
}

PythonLanes::PythonLanes(const Setup& setup)
    : setup_(&setup.abi()),
      seat_(seat_for(*setup_).release()),
      state_watch_(seat_.get(), setup.lanes()),
      random_(attribute(seat_.get(), "random")),
      learner_(attribute(PythonLibrary::offer_of(*setup_->strategy), "learner")),
      remembers_(has(learner_.get(), "remember")),
      explores_(has(learner_.get(), "exploring")),
      views_(*setup_, seat_.get()),
      tracker_(*setup_, policy_hooks()),
      lanes_(setup.lanes()) {
  PyObject* const offer = PythonLibrary::offer_of(*setup_->strategy);
  act_ = {checked(PyUnicode_InternFromString("act")), text_attribute(offer, "act")};
  const std::string observe = text_attribute(offer, "observe");
  if (!observe.empty()) observe_ = Hook{checked(PyUnicode_InternFromString("observe")), observe};
  const std::string asked = act_.arguments + observe;
  slow_ = has(offer, "slow");
  counts_turns_ = asked.find('t') != std::string::npos;

  Object values;
  for (std::uint32_t i = 0; i < setup.lanes(); ++i) {
    if (!setup.lane(i).repeats_previous_lane())
      values = values_of(*setup_->strategy, setup_->parameters[i]);
    if (asked.find('h') != std::string::npos) lanes_[i].history = checked(PyList_New(0));
    start(i, values.get());
  }
  poll_ = unless_none(call_method(seat_.get(), "poller"));
  poll();
}

void PythonLanes::start(std::uint32_t lane, PyObject* values) {
  Lane& started = lanes_[lane];
  started.at.state = static_cast<int>(setup_->start_state);
  started.scope = unless_none(call_method(seat_.get(), "borrow"));
  const ActiveStream stream(started.position, *setup_->host, lane);
  started.player = checked(PyObject_CallMethod(seat_.get(), "player", "(O)", values));
  state_watch_.after_call();
}

tourney_lane_bytes PythonLanes::footprint(const Setup& setup) {
  if (PythonLibrary::has_state(*setup.abi().strategy)) return one_lane_footprint;
  // A generous guess. Python gains little from wide batches, and its players can be large.
  return {1U << 20U, 128};
}

void PythonLanes::poll() {
  if (!poll_ || lanes_.empty()) return;
  const ActiveStream stream(lanes_[0].position, *setup_->host, 0);
  checked(PyObject_CallObject(poll_.get(), nullptr));
}

Object PythonLanes::call(const Hook& hook, std::uint32_t lane, PyObject* turn, PyObject* last) {
  Lane& called = lanes_[lane];
  // The first null ends the list of arguments.
  std::array<PyObject*, 5> given{};
  auto* next = given.begin();
  for (const char letter : hook.arguments) {
    *next++ = letter == 'l'   ? last
              : letter == 'r' ? random_.get()
              : letter == 't' ? turn
              : letter == 's' ? views_.situation(called.at)
                              : called.history.get();
  }
  enter_scope(called.scope);
  const ActiveStream stream(called.position, *setup_->host, lane);
  Object answer =
      checked(PyObject_CallMethodObjArgs(called.player.get(), hook.name.get(), given[0], given[1],
                                         given[2], given[3], given[4], nullptr));
  state_watch_.after_call();
  return answer;
}

void PythonLanes::act(std::uint64_t round, std::uint32_t lanes, Action* moves) {
  if (slow_) return SlowLanes::act(*this, round, lanes, moves);
  const Object turn = counts_turns_ ? checked(PyLong_FromUnsignedLongLong(round)) : nullptr;
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    moves[lane] = move_of(call(act_, lane, turn.get(), nullptr).get());
  }
  poll();
}

Action PythonLanes::move_of(PyObject* answer) const {
  // A bool is refused, since True could mean cooperate or action 1, which is defect.
  const long move = PyBool_Check(answer) || PyIndex_Check(answer) == 0 ? -1 : PyLong_AsLong(answer);
  if (move >= 0 && move < setup_->actions[0]) return static_cast<Action>(move);
  PyErr_Clear();
  throw std::runtime_error("`act` returned " + repr_of(answer) +
                           ", an illegal move: the actions are the numbers 0 (COOPERATE) to " +
                           std::to_string(setup_->actions[0] - 1));
}

void PythonLanes::deliver(const tourney_round& round, bool opening) {
  const Object turn = counts_turns_ ? checked(PyLong_FromUnsignedLongLong(round.number)) : nullptr;
  const bool watching = tracker_.watching() && !opening;
  if (watching) tracker_.count_round();
  for (std::uint32_t lane = 0; lane < round.lanes; ++lane) {
    Lane& told = lanes_[lane];
    const Situation played = told.at;
    const std::uint32_t next = setup_->states > 1 ? round.next_state[lane] : 0;
    int memory = 0;
    if (observe_ || told.history || remembers_) {
      const tourney_transition seen{
          0,
          static_cast<std::uint32_t>(played.state),
          tourney_outcome_of(setup_->actions, setup_->players, round.moves, lane),
          round.intended[lane],
          next,
          tourney_reward(setup_, &round, lane)};
      PyObject* const last = views_.round(seen, opening, played.moves);
      if (told.history && PyList_Append(told.history.get(), last) != 0) throw_pending();
      if (remembers_) memory = remember(lane, played.memory, last);
      if (observe_) call(*observe_, lane, turn.get(), last);
    }
    told.at = {memory, static_cast<int>(next),
               tourney_moves_in(setup_, next, opening ? 0 : round.number + 1)};
    if (watching) note_changes(lane, played);
  }
  if (observe_) poll();
}

void PythonLanes::move_lane(std::uint32_t from, std::uint32_t to) {
  lanes_[to] = std::move(lanes_[from]);
  tracker_.move_lane(from, to);
}

void PythonLanes::validate() {
  // Few rounds, since a player may be slow.
  if (detail::needs_trial_rounds(*setup_)) detail::play_trial_rounds(*this, *setup_, 32);
}

void PythonLanes::probe(std::uint32_t lane, Probes& out) const {
  enter_scope(lanes_[lane].scope);
  const Object readings =
      checked(PyObject_CallMethod(seat_.get(), "probes", "(O)", lanes_[lane].player.get()));
  add_probes(readings.get(), out);
}

}  // namespace tourney::host::python
