#pragma once

#include <cstdint>
#include <tourney/lanes.hpp>
#include <vector>

#include "python/native/batched_player.hpp"
#include "python/native/object.hpp"
#include "python/native/state_watch.hpp"
#include "python/native/views.hpp"

namespace tourney::host::python {

/// The lane interface for a `tourney.BatchedStrategy`. One instance plays all the lanes, unless
/// that would let their matches affect each other. Each lane then has its own.
class BatchedLanes {
 public:
  explicit BatchedLanes(const Setup& setup);
  static tourney_lane_bytes footprint(const Setup& setup);

  void prime(const tourney_round& round);
  void act(std::uint64_t round, std::uint32_t lanes, Action* moves);
  void observe(const tourney_round& round);
  void move_lane(std::uint32_t from, std::uint32_t to);
  void keep_lanes(std::uint32_t lanes);
  void probe(std::uint32_t lane, Probes& out);
  void validate();
  void start_episode();

 private:
  template <class Call>
  void call_each(Call call);
  void check(BatchedPlayer& player);

  const tourney_setup* setup_;
  /// Comes before the players, so that they are gone when it is closed.
  OpenSeat seat_;
  StateWatch state_watch_;
  /// Null unless the plugin has generators that must be polled for draws.
  Object poll_;
  bool together_;
  std::vector<BatchedPlayer> players_;
};

}  // namespace tourney::host::python
