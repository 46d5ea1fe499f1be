#include "match/tables/joint_table.hpp"

#include <algorithm>
#include <utility>

namespace tourney::host {

JointTable::JointTable(std::vector<SharedTable> tables, std::span<const Seat> seats)
    : tables_(std::move(tables)), seats_(seats) {}

void JointTable::advance(States& states, std::size_t outcome, bool opening) const {
  for (std::size_t seat = 0; seat < states.size(); ++seat) {
    const DeterministicTable& table = *tables_[seat];
    const std::size_t edge = states[seat] * table.outcomes + seats_[seat].view().seen[outcome];
    states[seat] = opening ? table.next_in_opening[edge] : table.next[edge];
  }
}

std::uint16_t JointTable::number(const States& states) {
  const auto [entry, added] = numbers_.try_emplace(states, states_.size());
  if (added) states_.push_back(&entry->first);
  return entry->second;
}

std::optional<std::uint16_t> JointTable::enter(const States& states, std::size_t most) {
  const std::size_t outcomes = tables_.front()->outcomes;
  const std::uint16_t start = number(states);
  States after;
  while (intended_.size() < states_.size()) {
    if (states_.size() > std::min<std::size_t>(most, UINT16_MAX - outcomes)) return std::nullopt;
    const States& from = *states_[intended_.size()];
    std::size_t intended = 0;
    for (std::size_t seat = 0; seat < from.size(); ++seat) {
      intended =
          intended * seats_[seat].view().actions[0].size() + tables_[seat]->moves[from[seat]];
    }
    intended_.push_back(static_cast<std::uint8_t>(intended));
    for (std::size_t outcome = 0; outcome < outcomes; ++outcome) {
      advance(after = from, outcome, false);
      next_.push_back(number(after));
    }
  }
  while (paths_.size() < states_.size()) {
    const auto first = static_cast<std::uint16_t>(paths_.size());
    QuietPath& path = paths_.emplace_back();
    path.states[0] = first;
    for (std::size_t round = 0; round < block; ++round) {
      path.outcomes[round] = intended_[path.states[round]];
      path.states[round + 1] = next_[path.states[round] * outcomes + path.outcomes[round]];
    }
  }
  return start;
}

}  // namespace tourney::host
