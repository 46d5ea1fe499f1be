// How a batch plays deterministic finite-state players from their tables, under noise.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "match/batch.hpp"
#include "match/tables/joint_table.hpp"

namespace tourney::host {
namespace {

/// A round of a batch costs as much as this many rounds of a joint table, however few its lanes.
constexpr std::size_t few_lanes = 48;
/// The rounds of a lane that pay for finding one edge of a table, several times over.
constexpr double rounds_per_edge = 4096;
constexpr std::uint32_t most_edges = 1 << 14;
/// The rounds of a match that pay for one edge of a joint table.
constexpr std::uint64_t rounds_per_joint_edge = 32;

}  // namespace

// Without noise a match settles, or its plugin's draws decide whether it counts as random.
bool Batch::may_use_tables(const Lane& lane) const {
  const SeatedEntrants seated = lane.batched->pairing->seats;
  return uses_tables_ && rules_->game.plain() && layout_->outcomes <= UINT8_MAX &&
         !rules_->learning_lasts() && !rules_->record.probes && chance_in(*rules_, seated).in_play;
}

SharedTable Batch::table_of(const Lane& lane, std::uint32_t seat, double rounds,
                            std::size_t edges) {
  const LoadedEntrant& entrant = *lane.batched->pairing->seats[seat];
  if (rounds < rounds_per_edge || !entrant.lasting().plain() || !entrant.may_be_finite_state())
    return nullptr;
  const std::size_t outcomes = layout_->outcomes;
  const auto describe = [&](std::uint32_t states) -> std::optional<DeterministicTable> {
    Automaton automaton;
    try {
      visit(lane, seat, [&](Seat& own) { automaton = own.automaton(states); });
    } catch (const Fault&) {
      // Its table has rounds that may never be played. Real play reports any real fault.
    }
    return DeterministicTable::of(automaton, actions_[seat], outcomes);
  };
  return tables_.find(entrant, seat, rounds / rounds_per_edge / static_cast<double>(outcomes),
                      edges / outcomes, describe);
}

std::map<const BatchedPairing*, JointTable> Batch::choose_tables(LaneSpan lanes) {
  for (Seat& seat : seats_) seat.play_from(nullptr, kernels_);
  if (std::exchange(distrusts_tables_, false)) tables_.clear();
  if (!may_use_tables(lanes.front())) return {};
  const double length = rules_->mean_length();
  const SeatedEntrants first = lanes.front().batched->pairing->seats;
  for (std::uint32_t seat = 0; lanes.size() > few_lanes && seat < seats_.size(); ++seat) {
    const auto same = [&](const Lane& lane) {
      return lane.batched->pairing->seats[seat] == first[seat];
    };
    if (!first[seat]->may_be_finite_state() || !std::all_of(lanes.begin(), lanes.end(), same))
      continue;
    SharedTable table = table_of(lanes.front(), seat, length * static_cast<double>(lanes.size()),
                                 TablePlayers::most_edges);
    if (table && table->next.size() <= TablePlayers::most_edges)
      seats_[seat].play_from(std::move(table), kernels_);
  }

  const auto finite = [](const LoadedEntrant* entrant) { return entrant->may_be_finite_state(); };
  if (lanes.size() > few_lanes || rules_->record.moves || World::needed(*rules_, lanes.front()) ||
      !std::all_of(first.begin(), first.end(), finite)) {
    return {};
  }
  const std::size_t pairings = lanes.back().batched->number - lanes.front().batched->number + 1;
  const double saved = length * few_lanes / static_cast<double>(pairings);
  std::map<const BatchedPairing*, JointTable> joint;
  for (const Lane& lane : lanes) {
    if (joint.contains(lane.batched)) continue;
    std::vector<SharedTable> tables;
    for (std::uint32_t seat = 0; seat < seats_.size(); ++seat) {
      if (!tables.emplace_back(table_of(lane, seat, saved, most_edges))) return {};
    }
    joint.try_emplace(lane.batched, std::move(tables), seats_);
  }
  return joint;
}

void Batch::play_joint_tables(std::map<const BatchedPairing*, JointTable>& joint) {
  std::vector states(lanes_.size(), JointTable::States(seats_.size()));
  while (in_opening()) {
    choose();
    step();
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane)
      joint.at(lanes_[lane].batched).advance(states[lane], outcome(lane), true);
  }
  const std::size_t most_states =
      lanes_.front().length / rounds_per_joint_edge / layout_->outcomes / joint.size();
  std::vector<std::uint16_t> starts;
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    const auto start = joint.at(lanes_[lane].batched).enter(states[lane], most_states);
    if (!start) return;
    starts.push_back(*start);
  }
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane)
    play_alone(lane, joint.at(lanes_[lane].batched), starts[lane]);
  round_ = lanes_.front().length;
  scorer_.tally(lanes_, 0, round_);
  lanes_ = {};
}

void Batch::play_alone(std::size_t lane, const JointTable& joint, std::size_t state) {
  constexpr std::size_t block = JointTable::block;
  constexpr std::size_t stretch = Noise::stretch_blocks * block;
  // The scorer reads a block before a stretch, and the table writes one after it.
  alignas(block) std::array<std::uint8_t, block + stretch + block> room{};
  std::uint8_t* const outcomes = &room[block];
  const auto play = [&](std::uint64_t first, std::size_t rounds, auto executed) {
    for (std::size_t at = 0; at < rounds; at += block) {
      const Noise::BlockMarks marks = noise_.block_of_stretch(at / block);
      state = joint.play(state, marks.any(), outcomes + at,
                         [&](std::size_t round, std::size_t intended) {
                           return executed(marks, first + at + round, intended);
                         });
    }
  };
  for (std::uint64_t first = 0, length = lanes_[lane].length; first < length; first += stretch) {
    const std::size_t rounds = std::min<std::uint64_t>(stretch, length - first);
    noise_.draw_stretch(lane, first);
    if (layout_->two_by_two) {
      play(first, rounds, [](Noise::BlockMarks marks, std::uint64_t round, std::size_t intended) {
        return intended ^ (2 * marks.strikes(0, round) + marks.strikes(1, round));
      });
    } else {
      play(first, rounds, [&](Noise::BlockMarks marks, std::uint64_t round, std::size_t intended) {
        return noise_.executed(marks, lane, round, intended);
      });
    }
    scorer_.count_alone(lanes_, lane, {outcomes, rounds}, first);
    std::copy_n(&room[stretch], block, room.begin());
  }
}

}  // namespace tourney::host
