#include "match/society/agents.hpp"

#include <algorithm>

#include "match/abi_size.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_lanes = 1024;

std::uint32_t padded(std::size_t lanes) {
  return (lanes + TOURNEY_LANE_BLOCK - 1) / TOURNEY_LANE_BLOCK * TOURNEY_LANE_BLOCK;
}

}  // namespace

Agents::Agents(const Rules& rules, const RefereeOptions& options, const kernels::Kernels& kernels,
               CallMarker& marker, std::span<const LoadedEntrant* const> entrants,
               std::span<const std::uint32_t> types, std::uint64_t repetition)
    : rules_(&rules), kernels_(&kernels), marker_(&marker), slot_of_(types.size()) {
  std::vector<std::vector<std::uint32_t>> places(entrants.size());
  for (std::uint32_t place = 0; place < types.size(); ++place)
    places[types[place]].push_back(place);
  const std::size_t width = options.lanes > 1 ? padded(options.lanes) : most_lanes;
  std::uint32_t end = 0;
  for (std::uint32_t type = 0; type < entrants.size(); ++type) {
    const BatchedPairing* batched = &types_.emplace_back(rules, entrants[type]).batched;
    types_.back().slots = {end, end + places[type].size()};
    for (std::size_t first = 0; first < places[type].size(); first += width) {
      Group& group = groups_.emplace_back(rules, marker, options.lanes == 1);
      group.type = type;
      group.first_slot = end;
      const std::size_t count = std::min(width, places[type].size() - first);
      group.lanes.reserve(count);
      for (const std::uint32_t place : std::span(places[type]).subspan(first, count)) {
        slot_of_[place] = end + group.lanes.size();
        // An agent's random numbers follow from its society and its place.
        group.lanes.push_back({batched, repetition * types.size() + place});
      }
      group.live = group.lanes;
      end += padded(count);
    }
  }

  end = 2 * padded(end / 2);
  for (auto* moves : {&playing, &intended, &executed_, &other}) moves->reset(end);
  for (const std::uint32_t slot : slot_of_) playing[slot] = 1;
  for (auto* states : {&state, &next_state}) states->reset(end, 1, rules.game.start);
  reward.reset(end, 1, rules.game.payoffs.front().front());
  own = rules.noise > 0 ? executed_.row() : intended.row();
  for (Group& group : groups_) create(group);
}

void Agents::create(Group& group) {
  const std::uint32_t first = group.first_slot;
  Seat& seat = group.seat;
  seat.blame_as(group.type);
  seat.choose_member(0);
  seat.keep_stream_keys();
  const kernels::Moves moves{{}, 0, &intended[first], own + first, nullptr, 0};
  seat.watch({moves, moves});
  Sight sight{{own + first, &other[first]}};
  if (!rules_->game.states.empty()) {
    sight.state = &state[first];
    sight.next_state = &next_state[first];
  }
  if ((seat.view().traits & TOURNEY_GAME_HIDDEN_PAYOFFS) != 0) sight.reward = &reward[first];
  if (rules_->society.all_neighbours && takes_reward(group, sight)) {
    sight.reward = &reward[first];
    seat.hide_payoffs(true);
  }
  seat.watch(sight);
  seat.create(false);
}

// A strategy that cannot take its payoff from `reward` reads it from the game's table, for the one
// neighbour that it sees. That has the same mean. Validation plays rounds, so its batch is not
// kept.
bool Agents::takes_reward(Group& group, Sight sight) {
  const tourney_strategy& strategy = types_[group.type].matches.seats.front()->strategy();
  if ((known_members(strategy).handles & TOURNEY_HANDLES_STATES) == 0) return false;
  Seat& seat = group.seat;
  sight.reward = &reward[group.first_slot];
  seat.hide_payoffs(true);
  seat.watch(sight);
  group.live = group.live.first(1);
  bool takes = false;
  try {
    seat.create(false);
    takes = !seat.validate();
  } catch (const Fault& fault) {
    if (!fault.refusal) throw;
  }
  seat.destroy();
  seat.hide_payoffs(false);
  group.live = group.lanes;
  return takes;
}

void Agents::start_meeting(std::uint64_t meeting) {
  for (Group& group : groups_) start_meeting(group, meeting);
  backwards_ = false;
}

// A call into a plugin advances all its lanes, so a learner that rests is put back as it was
// afterwards. That is also done in the first meeting, where pictures show a resting agent's moves.
void Agents::start_meeting(Group& group, std::uint64_t meeting) {
  Seat& seat = group.seat;
  group.resting.resize(padded(group.lanes.size()));
  group.resting.resize(seat.keeps_learning()
                           ? kernels_->find_byte(&playing[group.first_slot], group.lanes.size(), 0,
                                                 group.resting.data())
                           : 0);
  while (!group.resting.empty() && group.resting.back() >= group.lanes.size()) {
    group.resting.pop_back();
  }
  group.rests_itself = meeting > 0 && seat.start_meeting(meeting, group.resting, *kernels_);
  if (group.rests_itself) return;
  if (group.saved.size() < group.resting.size()) group.saved.resize(group.resting.size());
  for (std::size_t i = 0; i < group.resting.size(); ++i)
    seat.save(group.resting[i], group.saved[i]);
  if (meeting > 0) seat.start_episode(meeting, meeting * rules_->rounds);
}

void Agents::bring_back_resting(Group& group) {
  if (group.rests_itself) return group.seat.end_meeting();
  for (std::size_t i = 0; i < group.resting.size(); ++i) {
    group.seat.restore(group.resting[i], group.saved[i]);
  }
}

void Agents::end_meeting() {
  for (const Type& type : types_) {
    std::fill(playing.row() + type.slots.first, playing.row() + type.slots.end, 1);
  }
}

void Agents::prime() {
  for (Group& group : groups_) group.seat.prime();
}

// A group acts right after it has observed, and the groups go back and forth, so that each starts
// with what is still in the cache.
void Agents::advance_to(std::uint64_t round) {
  backwards_ = !backwards_;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    Group& group = groups_[backwards_ ? groups_.size() - 1 - i : i];
    if (round > 0) {
      marker_->round.store(round - 1, std::memory_order_relaxed);
      group.seat.observe(round - 1);
    }
    round < rules_->rounds ? act(group, round) : bring_back_resting(group);
  }
}

void Agents::act(Group& group, std::uint64_t round) {
  marker_->round.store(round, std::memory_order_relaxed);
  group.seat.act(round);
  const std::span moves(&intended[group.first_slot], group.lanes.size());
  // A plugin may write anything to its spare lanes, but must find legal moves there.
  std::fill(moves.data() + moves.size(), moves.data() + padded(moves.size()), 0);
  std::uint8_t highest = 0;
  for (const std::uint8_t move : moves) highest = std::max(highest, move);
  if (highest >= rules_->game.actions.front().size()) throw group.seat.illegal_move(highest, 0);
}

void Agents::finish() {
  for (Group& group : groups_) {
    group.seat.destroy();
    group.seat.check_arithmetic();
  }
}

}  // namespace tourney::host
