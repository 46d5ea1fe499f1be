#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <span>
#include <tourney/lane_array.hpp>
#include <vector>

#include "match/kernels/kernels.hpp"
#include "match/tables/deterministic_table.hpp"

namespace tourney::host {

/// The host's own batch of players that all follow one small table. It stands in for the plugin, so
/// that an author's struct is played by the referee's vector loops.
class TablePlayers {
 public:
  /// The most states times outcomes. A byte then numbers an edge.
  static constexpr std::size_t most_edges = 256;
  /// Functions whose batch is a TablePlayers. They neither create nor destroy it.
  static const tourney_strategy strategy;

  /// The setup and the kernels must outlive it.
  TablePlayers(const DeterministicTable& table, const tourney_setup& setup,
               const kernels::Kernels& kernels);

 private:
  template <bool opening>
  static tourney_status show(void* batch, const tourney_round* round);
  static tourney_status act(void* batch, std::uint64_t round, std::uint32_t lanes,
                            std::uint8_t* moves);
  static tourney_status retire(void* batch, const tourney_lane_move* moves, std::uint32_t count,
                               std::uint32_t lanes);

  const kernels::Kernels* kernels_;
  /// [player]
  std::span<const std::uint32_t> actions_;
  /// The table's three lists, padded for the kernels.
  std::vector<std::uint8_t> moves_;
  std::vector<std::uint8_t> next_;
  std::vector<std::uint8_t> next_in_opening_;
  LaneArray<std::uint8_t> states_;
};

}  // namespace tourney::host
