#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "run/schedule/play_task.hpp"
#include "worker/context.hpp"

namespace tourney::host {

/// An assignment, with all that a worker needs to play it.
struct PlayRequest {
  Rules rules;
  Assignment assignment;
  PlayMode mode;
  /// Whether there are too many entrants to time each, so that each strategy is timed.
  bool time_by_strategy = false;
  std::vector<TaskEntrant> entrants{};
  /// [pairing * seats + seat], into `entrants`.
  std::vector<std::uint32_t> seated{};
};

/// Plays in this process, for about the assignment's time.
AssignmentResult play_range(const PlayRequest& request, WorkerContext& context);

/// The seats, or a society's types, that used randomness which no seed controls.
inline std::vector<std::uint32_t> irreproducible_in(const PlayResult& played) {
  std::vector<std::uint32_t> all = played.irreproducible_types;
  for (std::uint32_t seats = played.irreproducible_seats; seats != 0; seats &= seats - 1) {
    all.push_back(std::countr_zero(seats));
  }
  return all;
}

}  // namespace tourney::host
