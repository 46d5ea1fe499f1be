#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tourney/detail/policy_tracker.hpp>
#include <tourney/lanes.hpp>
#include <vector>

#include "python/native/object.hpp"
#include "python/native/state_watch.hpp"
#include "python/native/views.hpp"

namespace tourney::host::python {

/// One entrant's parameters, as a tuple.
Object values_of(const tourney_strategy& strategy, const tourney_value* values);
/// Takes pairs of a name and a value.
void add_probes(PyObject* readings, Probes& out);

/// The lane interface for a Python class: one instance of it a lane.
class PythonLanes {
 public:
  explicit PythonLanes(const Setup& setup);
  static tourney_lane_bytes footprint(const Setup& setup);

  void prime(const tourney_round& round) { deliver(round, true); }
  void act(std::uint64_t round, std::uint32_t lanes, Action* moves);
  void observe(const tourney_round& round) { deliver(round, false); }
  void move_lane(std::uint32_t from, std::uint32_t to);
  void keep_lanes(std::uint32_t lanes) { lanes_.resize(lanes); }
  void probe(std::uint32_t lane, Probes& out) const;
  void validate();

  // A learner's, in learning.cpp. `PythonLibrary` offers only those that the class has hooks for.
  void start_episode();
  void freeze();
  void watch_changes(std::uint64_t window) { tracker_.watch(window); }
  void last_changes(std::uint32_t lanes, std::uint64_t* rounds) const {
    tracker_.last_changes(lanes, rounds);
  }
  tourney_policy policy(std::uint32_t lane);
  void learned(std::uint32_t lane, Archive& archive);

 private:
  friend class SlowLanes;

  struct Lane {
    Object player;
    Object history;
    /// Null unless the player comes from a plugin file.
    Object scope;
    /// Null unless the player is slow: a `tourney._slow.player_state.PlayerState`.
    Object slow_state;
    std::uint64_t position = 0;
    Situation at;
  };
  /// A method, and a letter for each of its arguments: last, random, turn, history or situation.
  struct Hook {
    Object name;
    std::string arguments;
  };

  void start(std::uint32_t lane, PyObject* values);
  Object call(const Hook& hook, std::uint32_t lane, PyObject* turn, PyObject* last);
  void poll();
  void deliver(const tourney_round& round, bool opening);
  /// Calls a method of a player, or of the seat, whose draws must not be the match's.
  Object ask(std::uint32_t lane, PyObject* owner, const char* method, PyObject* first = nullptr,
             PyObject* second = nullptr);
  void tell_all(const char* method);
  tourney_policy_hooks policy_hooks();
  void weigh(std::uint32_t lane, Situation at, double* weights);
  int remember(std::uint32_t lane, int memory, PyObject* last);
  void note_changes(std::uint32_t lane, Situation played);
  [[nodiscard]] Action move_of(PyObject* answer) const;

  const tourney_setup* setup_;
  /// Comes before the lanes, so that their players are gone when it is closed.
  OpenSeat seat_;
  StateWatch state_watch_;
  /// Null unless the plugin has generators that must be polled for draws.
  Object poll_;
  Object random_;
  Hook act_;
  std::optional<Hook> observe_;
  bool counts_turns_ = false;
  bool slow_ = false;
  /// A `tourney._learner.Learner`.
  Object learner_;
  bool remembers_;
  bool explores_;
  /// The position in the stream that `ask` draws from. It is still 1 after a call that drew
  /// nothing.
  std::uint64_t spare_position_ = 1;
  Views views_;
  detail::PolicyTracker tracker_;
  std::vector<Lane> lanes_;
};

}  // namespace tourney::host::python
