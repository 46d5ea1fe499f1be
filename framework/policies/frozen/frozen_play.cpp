#include "policies/frozen/frozen_play.hpp"

#include <algorithm>
#include <tuple>

namespace tourney::host {

FrozenPlay::FrozenPlay(const FrozenMatch& match)
    : match_(match),
      seats_(match.seats.size()),
      numbers_(seats_ + 2),
      rows_(&chain_),
      from_(seats_ + 2),
      to_(seats_ + 2),
      moves_(seats_),
      intended_(seats_),
      memories_(seats_) {
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    memories_[seat] = match.seats[seat].player->present();
  }
  enter_state(match.last_event, match.state);
  combine_memories(0, match.last_event, 1);
  chain_.end_row();
}

void FrozenPlay::follow(std::uint32_t from, ForcedMove forced, MatchChain& rows) {
  rows_ = &rows;
  const std::span<const std::uint32_t> state = numbers_[from];
  std::copy(state.begin(), state.end(), from_.begin());
  for (std::size_t seat = 0; seat < seats_; ++seat) list_moves(seat, forced);
  combine_moves(0, 0, 1);
  rows.end_row();
}

const MatchChain& FrozenPlay::chain() {
  // Noise gives every state a step for each joint move, so a chain that is too large shows early.
  std::size_t least_steps = 1;
  for (std::size_t seat = 0; !tables().has_turns && seat < seats_; ++seat) {
    const double noise = match_.seats[seat].noise;
    if (noise > 0 && noise < 1) least_steps *= tables().seats[seat].actions;
  }
  while (chain_.size() < states()) {
    if (states() > std::min(most_match_states, most_steps / least_steps)) throw TooManyStates();
    follow(static_cast<std::uint32_t>(chain_.size()), {}, chain_);
  }
  return chain_;
}

void FrozenPlay::list_moves(std::size_t seat, ForcedMove forced) {
  const FrozenSeat& sitting = match_.seats[seat];
  const std::uint32_t actions = tables().seats[seat].actions;
  const bool idle = !tables().game.moves_in(from_[seats_], seat);
  const bool apart = sitting.player->recalls_intention();
  std::vector<Move>& moves = moves_[seat];
  moves.clear();
  const auto add = [&](std::uint32_t intended, std::uint32_t executed, double chance) {
    for (Move& known : moves) {
      if (known.executed != executed || (apart && known.intended != intended)) continue;
      known.chance += chance;
      return;
    }
    if (chance > 0) moves.push_back({intended, executed, chance});
  };
  const auto execute = [&](std::uint32_t intended, double chance) {
    const std::uint32_t aim = forced.seat == seat ? forced.action : intended;
    if (idle) {
      const std::uint32_t any_event = tables().machine.steps(from_[seats_ + 1]).front().event;
      return add(intended, tables().seats[seat].action[any_event], chance);
    }
    if (sitting.noise == 0) return add(intended, aim, chance);
    for (std::uint32_t action = 0; action < actions; ++action) {
      add(intended, action, chance * execution_chance(sitting.noise, actions, action == aim));
    }
  };
  sitting.player->each_intention(from_[seat], from_[seats_], actions, execute);
}

void FrozenPlay::combine_moves(std::size_t seat, std::uint32_t outcome, double chance) {
  if (seat == seats_) return play_outcome(outcome, chance);
  for (const Move& move : moves_[seat]) {
    intended_[seat] = move.intended;
    combine_moves(seat + 1, outcome + move.executed * tables().seats[seat].place,
                  chance * move.chance);
  }
}

void FrozenPlay::play_outcome(std::uint32_t outcome, double chance) {
  const Game& game = tables().game;
  const std::size_t shocks = game.shock_count();
  for (std::size_t shock = 0; shock < shocks; ++shock) {
    const auto event =
        static_cast<std::uint32_t>((from_[seats_] * shocks + shock) * tables().outcomes + outcome);
    const double so_far = chance * game.shock_chance(shock);
    if (game.next.empty()) {
      play_event(event, 0, so_far);
    } else {
      for (const Transition& next : game.next[event]) {
        play_event(event, next.state, so_far * next.chance);
      }
    }
  }
}

void FrozenPlay::play_event(std::uint32_t event, std::uint32_t next_state, double chance) {
  enter_state(event, next_state);
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    const FrozenSeat& sitting = match_.seats[seat];
    memories_[seat].clear();
    if (!sitting.player->has_memory()) {
      memories_[seat].push_back({0, 1});
    } else if (sitting.perception_noise == 0) {
      perceive(seat, seats_, event, 1);
    } else {
      perceive(seat, 0, event, 1);
      merge_links(memories_[seat]);
    }
  }
  combine_memories(0, event, chance);
}

/// Lists the seat's next memories, over the ways to mistake the moves from `other`'s on.
void FrozenPlay::perceive(std::size_t seat, std::size_t other, std::uint32_t event, double chance) {
  const FrozenSeat& sitting = match_.seats[seat];
  if (other == seat) ++other;
  if (other == seats_) {
    const GameTables::Seat& own = tables().seats[seat];
    sitting.player->remember(
        from_[seat], {from_[seats_], intended_[seat], own.seen[event], own.views, to_[seats_]},
        chance, memories_[seat]);
    return;
  }
  const GameTables::Seat& watched = tables().seats[other];
  const std::uint32_t real = watched.action[event];
  for (std::uint32_t action = 0; action < watched.actions; ++action) {
    const double seen = execution_chance(sitting.perception_noise, watched.actions, action == real);
    if (seen > 0) perceive(seat, other + 1, event + (action - real) * watched.place, chance * seen);
  }
}

void FrozenPlay::combine_memories(std::size_t seat, std::uint32_t event, double chance) {
  if (seat == seats_) {
    if (rows_->items().size() > most_steps) throw TooManyStates();
    if (chance > 0) rows_->add({numbers_.number(to_), event, chance});
    return;
  }
  for (const Link& memory : memories_[seat]) {
    to_[seat] = memory.to;
    combine_memories(seat + 1, event, chance * memory.chance);
  }
}

void FrozenPlay::enter_state(std::uint32_t event, std::uint32_t state) {
  to_[seats_] = state;
  if (tables().has_turns) to_[seats_ + 1] = tables().position(state, event);
}

bool FrozenPlay::hides_state_from(std::size_t seat, std::span<const Step> steps) const {
  if (steps.size() < 2) return false;
  const GameTables::Seat& own = tables().seats[seat];
  const bool mistaken = match_.seats[seat].perception_noise > 0;
  // What the seat is sure of after a step, and then the joint state.
  std::vector<std::pair<std::tuple<std::uint32_t, double, std::uint32_t>, std::uint32_t>> known;
  known.reserve(steps.size());
  for (const Step& step : steps) {
    known.push_back(
        {{mistaken ? own.action[step.event] : own.seen[step.event],
          mistaken ? 0 : tables().game.payoffs[seat][step.event], numbers_[step.to][seats_]},
         step.to});
  }
  std::sort(known.begin(), known.end());
  const auto confused = [&](const auto& a, const auto& b) {
    for (std::size_t word = 0; a.first == b.first && word < seats_ + 2; ++word) {
      if (word != seat && numbers_[a.second][word] != numbers_[b.second][word]) return true;
    }
    return false;
  };
  return std::adjacent_find(known.begin(), known.end(), confused) != known.end();
}

}  // namespace tourney::host
