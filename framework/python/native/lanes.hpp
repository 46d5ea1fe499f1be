#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tourney/lanes.hpp>
#include <vector>

#include "python/native/object.hpp"
#include "python/native/state_watch.hpp"

namespace tourney::host::python {

/// One entrant's parameters, as a tuple.
Object values_of(const tourney_strategy& strategy, const tourney_value* values);

/// The lane interface for a Python class: one instance of it a lane.
class PythonLanes {
 public:
  explicit PythonLanes(const Setup& setup);
  static tourney_lane_bytes footprint(const Setup& setup);

  void prime(const tourney_round& round) { deliver(round, true); }
  void act(std::uint64_t round, std::uint32_t lanes, Action* moves);
  void observe(const tourney_round& round) { deliver(round, false); }
  void move_lane(std::uint32_t from, std::uint32_t to) { lanes_[to] = std::move(lanes_[from]); }
  void probe(std::uint32_t lane, Probes& out) const;

 private:
  struct Lane {
    Object player;
    Object history;
    /// Null unless the player comes from a plugin file.
    Object scope;
    std::uint64_t position = 0;
  };
  /// A method, and a letter for each of its arguments: last, random, turn or history.
  struct Hook {
    Object name;
    std::string arguments;
  };

  /// Closes a `tourney._offer.Seat`, and releases it.
  struct Close {
    void operator()(PyObject* seat) const;
  };

  void start(std::uint32_t lane, PyObject* values);
  Object call(const Hook& hook, std::uint32_t lane, PyObject* turn, PyObject* last);
  void poll();
  void deliver(const tourney_round& round, bool opening);
  PyObject* round_of(Action intended, std::uint32_t outcome, bool opening);
  [[nodiscard]] Action move_of(PyObject* answer) const;

  const tourney_setup* setup_;
  /// Comes before the lanes, so that their players are gone when it is closed.
  std::unique_ptr<PyObject, Close> seat_;
  StateWatch state_watch_;
  /// Null unless the plugin has generators that must be polled for draws.
  Object poll_;
  Object random_;
  Hook act_;
  std::optional<Hook> observe_;
  bool counts_turns_ = false;
  std::vector<Lane> lanes_;
  /// [opening][intended][outcome], each made when it first occurs.
  std::vector<std::vector<Object>> rounds_;
};

}  // namespace tourney::host::python
