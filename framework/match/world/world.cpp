#include "match/world/world.hpp"

#include <algorithm>
#include <utility>

namespace tourney::host {
namespace {

/// The streams that follow from a match's world key.
enum WorldStream : std::uint64_t { shock_stream, transition_stream, opening_shock_stream };

}  // namespace

World::World(const Rules& rules, std::span<const std::uint8_t> actions,
             const kernels::Kernels& kernels)
    : rules_(&rules), kernels_(&kernels), outcomes_(rules.game.outcomes()), actions_(actions) {
  const Game& game = rules.game;
  if (!game.states.empty()) transitions_.emplace(game.next, transition_stream, kernels);
  if (!game.shocks.empty()) {
    std::vector<Transition> chances;
    for (std::uint32_t shock = 0; shock < game.shocks.size(); ++shock) {
      chances.push_back({shock, game.shocks[shock].chance});
    }
    shocks_.emplace(std::span(&chances, 1), shock_stream, kernels);
  }
  const bool turns = game.has_turns();
  for (std::size_t seat = 0; seat < game.seats(); ++seat) {
    for (std::size_t state = 0; turns && state < game.states.size(); ++state) {
      movers_.push_back(game.moves_in(state, seat) ? 1 : 0);
    }
    movers_ = padded_table(std::move(movers_));
    Observer& observer = observers_.emplace_back(Noise(rules, kernels));
    if (game.signals.empty()) continue;
    const std::vector<std::uint8_t>& own = game.signals[seat].by_event;
    while (game.signals[observer.signal_source].by_event != own) ++observer.signal_source;
    if (observer.signal_source == seat) observer.signal_table = padded_table(own);
  }
}

bool World::needed(const Rules& rules, const Lane& lane) {
  return !rules.game.plain() || any_misperceives(rules, lane.batched->pairing->seats);
}

void World::start(LaneSpan lanes, std::span<Seat> seats) {
  rows_.reset(lanes.size(), first_move_row + actions_.size());
  scratch_.reset(lanes.size(), 2);
  restart();
  if (shocks_) {
    shocks_->start(lanes);
    zeros_.reset(lanes.size());
  }
  if (transitions_) transitions_->start(lanes);
  for (std::size_t seat = 0; seat < seats.size(); ++seat) start_observer(seat, lanes, seats[seat]);
}

void World::start_observer(std::size_t seat, LaneSpan lanes, Seat& player) {
  Observer& observer = observers_[seat];
  const bool signals = !rules_->game.signals.empty();
  observer.errs = !signals && observer.noise.start_perception(lanes, seat);
  observer.rewarded = (player.view().traits & TOURNEY_GAME_HIDDEN_PAYOFFS) != 0;
  observer.seen.reset(lanes.size(), observer.errs                   ? observers_.size()
                                    : observer.signal_table.empty() ? 0
                                                                    : 1);
  observer.rewards.reset(lanes.size(), observer.rewarded ? 1 : 0);

  Sight sight{{moves(seat)}};
  if (signals) sight.moves.push_back(observers_[observer.signal_source].seen.row());
  for (std::size_t other = 0; !signals && other < observers_.size(); ++other) {
    if (other != seat)
      sight.moves.push_back(observer.errs ? observer.seen.row(other) : moves(other));
  }
  if (transitions_) {
    sight.state = states();
    sight.next_state = next_states();
  }
  if (observer.rewarded) sight.reward = observer.rewards.row();
  player.watch(sight);
}

void World::restart() {
  first_round_ = true;
  std::fill_n(rows_.row(next_state_row), rows_.stride(), rules_->game.start);
}

void World::swap_lanes(std::size_t one, std::size_t other) {
  rows_.swap_lanes(one, other);
  if (shocks_) shocks_->swap_lanes(one, other);
  if (transitions_) transitions_->swap_lanes(one, other);
  for (Observer& observer : observers_) {
    if (observer.errs) observer.noise.swap_lanes(one, other);
    observer.seen.swap_lanes(one, other);
    observer.rewards.swap_lanes(one, other);
  }
}

kernels::WorldRows World::kernel_rows(const std::uint8_t* executed) {
  return {actions_,
          rows_.stride(),
          static_cast<unsigned>(rules_->game.shock_count()),
          static_cast<unsigned>(outcomes_),
          {},
          executed,
          shocks(),
          next_states(),
          rows_.row(state_row),
          rows_.row(first_move_row)};
}

void World::step(std::uint64_t round, LaneSpan lanes, const kernels::Moves& moves, void* outcomes,
                 void* events) {
  const std::size_t live = lanes.size();
  if (shocks_) shocks_->draw(round, zeros_.row(), live, rows_.row(shock_row));
  kernels::WorldRows rows = kernel_rows(moves.executed);
  if (!std::exchange(first_round_, false)) rows.movers = movers_;
  kernels_->number_events(rows, live, outcomes, events);
  if (transitions_) transitions_->draw(round, events, live, rows_.row(next_state_row));
  for (std::size_t seat = 0; seat < observers_.size(); ++seat) {
    if (observers_[seat].errs) {
      misperceive(seat, round, lanes);
    } else {
      reveal(seat, events, live);
    }
  }
}

void World::show_opening(std::uint64_t round, LaneSpan lanes, const kernels::Moves& moves) {
  for (std::size_t i = 0; shocks_ && i < lanes.size(); ++i) {
    const std::uint64_t world = lanes[i].batched->streams.world_key(lanes[i].repetition);
    const std::uint64_t key = tourney_random_word(world, opening_shock_stream);
    rows_.row(shock_row)[i] = shocks_->option(0, tourney_random_word(key, round));
  }
  kernels_->number_events(kernel_rows(moves.executed), lanes.size(), scratch_.row(1),
                          scratch_.row());
  for (std::size_t seat = 0; seat < observers_.size(); ++seat) {
    reveal(seat, scratch_.row(), lanes.size());
    if (!observers_[seat].errs) continue;
    std::copy_n(this->moves(0), actions_.size() * rows_.stride(), observers_[seat].seen.row());
  }
}

void World::reveal(std::size_t seat, const void* events, std::size_t lanes) {
  Observer& observer = observers_[seat];
  if (!observer.signal_table.empty()) {
    kernels_->look_up_bytes(observer.signal_table, events, lanes, observer.seen.row());
  }
  if (observer.rewarded) {
    kernels_->look_up_reals(rules_->game.payoffs[seat], events, lanes, observer.rewards.row());
  }
}

void World::misperceive(std::size_t seat, std::uint64_t round, LaneSpan lanes) {
  Observer& observer = observers_[seat];
  kernels::Moves perceived{
      actions_, rows_.stride(), rows_.row(first_move_row), observer.seen.row(), nullptr, 0};
  observer.noise.draw(round, lanes, perceived);
  kernels_->execute_for(true, lanes.size())(perceived, lanes.size(), scratch_.row());
  if (!observer.rewarded) return;
  // The event that the seat believes in, from this round's state.
  kernels::WorldRows rows = kernel_rows(perceived.executed);
  rows.next_states = states();
  rows.standing = perceived.executed;
  kernels_->number_events(rows, lanes.size(), scratch_.row(1), scratch_.row());
  reveal(seat, scratch_.row(), lanes.size());
}

}  // namespace tourney::host
