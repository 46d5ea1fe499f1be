#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <tourney/lane_array.hpp>
#include <vector>

namespace tourney::leader {

/// The leaders of one batch, and their loops over lanes for this CPU's best instruction set.
struct Leaders {
  Leaders(int k, std::size_t lanes);

  std::uint32_t last_state;
  /// Row 0 has the low byte of each lane's state, and row 1 the high byte.
  LaneArray<std::uint8_t> states;
  /// Where in `pool` each lane's rule starts.
  LaneArray<std::uint32_t> rules;
  std::vector<std::uint32_t> pool;
  /// Each rule's first two bytes, which are all of it up to k = 2.
  LaneArray<std::uint8_t> short_rules;

  void (*choose)(const Leaders& leaders, std::size_t lanes, std::uint8_t* moves) = nullptr;
  void (*remember)(Leaders& leaders, const tourney_round& round) = nullptr;
};

}  // namespace tourney::leader
