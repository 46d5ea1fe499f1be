#include "match/tables/table_players.hpp"

namespace tourney::host {
namespace {

std::vector<std::uint8_t> padded_bytes(const auto& values) {
  std::vector<std::uint8_t> bytes(values.begin(), values.end());
  bytes.resize((bytes.size() + 15) / 16 * 16);
  return bytes;
}

}  // namespace

const tourney_strategy TablePlayers::strategy = [] {
  tourney_strategy functions{};
  functions.prime = show<true>;
  functions.observe = show<false>;
  functions.act = act;
  functions.retire = retire;
  return functions;
}();

TablePlayers::TablePlayers(const DeterministicTable& table, const tourney_setup& setup,
                           const kernels::Kernels& kernels)
    : kernels_(&kernels),
      actions_(setup.actions, setup.players),
      moves_(padded_bytes(table.moves)),
      next_(padded_bytes(table.next)),
      next_in_opening_(padded_bytes(table.next_in_opening)),
      states_(setup.lanes) {}

template <bool opening>
tourney_status TablePlayers::show(void* batch, const tourney_round* round) {
  auto& self = *static_cast<TablePlayers*>(batch);
  self.kernels_->follow_edges(opening ? self.next_in_opening_ : self.next_, self.actions_,
                              round->moves, round->lanes, self.states_.row());
  return TOURNEY_OK;
}

tourney_status TablePlayers::act(void* batch, std::uint64_t /*round*/, std::uint32_t lanes,
                                 std::uint8_t* moves) {
  const auto& self = *static_cast<TablePlayers*>(batch);
  self.kernels_->look_up_bytes(self.moves_, self.states_.row(), lanes, moves);
  return TOURNEY_OK;
}

tourney_status TablePlayers::retire(void* batch, const tourney_lane_move* moves,
                                    std::uint32_t count, std::uint32_t /*lanes*/) {
  for (const tourney_lane_move& move : std::span(moves, count)) {
    static_cast<TablePlayers*>(batch)->states_.move_lane(move.from, move.to);
  }
  return TOURNEY_OK;
}

}  // namespace tourney::host
