#include "match/batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "match/guard_signals.hpp"
#include "match/tables/joint_table.hpp"

namespace tourney::host {
namespace {

/// A batch looks for settled matches after this many rounds, and at first this often.
constexpr std::uint64_t check_rounds = 32;
/// From this round on, a match that could still settle keeps this many rounds, to find long cycles.
constexpr std::uint64_t long_memory = 4096;

}  // namespace

Batch::Batch(const Rules& rules, const Layout& layout, const RefereeOptions& options, bool probing)
    : rules_(&rules),
      layout_(&layout),
      options_(&options),
      probing_(probing),
      marker_(options.marker != nullptr ? options.marker : &unwatched_),
      kernels_(kernels::Kernels::for_game(layout)),
      noise_(rules, kernels_),
      ring_(layout.outcomes),
      event_ring_(layout.events),
      episodes_(rules, layout),
      scorer_(rules, layout, kernels_, episodes_) {
  seats_.reserve(layout.seats);
  for (std::uint32_t seat = 0; seat < layout.seats; ++seat) {
    seats_.emplace_back(rules, seat, lanes_, *marker_, options.lanes == 1 || probing);
    actions_.push_back(static_cast<std::uint8_t>(rules.game.actions[seat].size()));
  }
}

template <class Call>
void Batch::destroy_players_on_failure(Call call) try {
  call();
} catch (...) {
  destroy_players();
  lanes_ = {};
  throw;
}

void Batch::destroy_players() noexcept {
  for (Seat& seat : seats_) seat.destroy();
  // A guard has found that some strategy is not what its table says.
  distrusts_tables_ |= GuardSignals::restart;
}

void Batch::finish() {
  destroy_players();
  lanes_ = {};
  seats_.front().check_arithmetic();
}

void Batch::visit(Lane lane, std::uint32_t seat, const std::function<void(Seat&)>& use) {
  take_lanes({&lane, 1});
  seats_[seat].play_from(nullptr, kernels_);
  destroy_players_on_failure([&] {
    seats_[seat].create(false);
    use(seats_[seat]);
    seats_[seat].check_arithmetic();
  });
  finish();
}

void Batch::point_marker(std::uint64_t episode, std::uint64_t round) {
  GuardSignals::longest_match = longest_repetition(*rules_);
  GuardSignals::witnesses = options_->lanes != 1;
  constexpr auto relaxed = std::memory_order_relaxed;
  marker_->pairing.store(lanes_.front().batched->number, relaxed);
  marker_->repetition.store(lanes_.front().repetition, relaxed);
  marker_->lanes.store(static_cast<std::uint32_t>(lanes_.size()), relaxed);
  marker_->round.store(round, relaxed);
  marker_->episode.store(episode, relaxed);
}

void Batch::take_lanes(LaneSpan lanes) {
  lanes_ = lanes;
  point_marker(0, 0);
  for (Seat& seat : seats_) seat.choose_member(0);
}

void Batch::reset(LaneSpan lanes) {
  destroy_players();
  leaving_.clear();
  auto joint_tables = choose_tables(lanes);
  start_following_tables(lanes.front());
  take_lanes(lanes);
  episodes_.start(lanes_);
  noisy_ = noise_.start(lanes_);
  execute_ = kernels_.execute_for(noisy_, lanes_.size());
  if (tallying_) scorer_.start(lanes_);
  destroy_players_on_failure([&] {
    for (Seat& seat : seats_) seat.create(rules_->record.probes || probing_);
  });
  if (rules_->record.probes) start_probes();

  banks_.reset(lanes_.size(), 2 * seats_.size());
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const auto bank = [&](std::size_t number) { return banks_.row(number * seats_.size()); };
    moves_[i] = {actions_, banks_.stride(), bank(noisy_ ? 0 : i), bank(noisy_ ? 1 : i), nullptr, 0};
  }
  for (Seat& seat : seats_) seat.watch(moves_);
  start_world();
  if (rules_->record.moves) start_recording_moves();

  const auto promises = [](const Seat& s) { return s.can_settle() && s.probe_names().empty(); };
  can_settle_ = options_->skip && !probing_ && !rules_->record.moves && world_ == nullptr &&
                !rules_->learning_lasts() &&
                !chance_in(*rules_, lanes_.front().batched->pairing->seats).in_play &&
                std::all_of(seats_.begin(), seats_.end(), promises);
  opening_round_ = 0;
  round_ = block_start_ = 0;
  block_end_ = can_settle_ ? check_rounds : kernels::most_rows;
  block_lanes_ = lanes_;
  next_settle_check_ = check_rounds;
  ring_.reset(lanes_.size(), tallying_ ? block_end_ : 2);
  recording_ =
      rules_->record.moves || rules_->record.probes ||
      std::any_of(seats_.begin(), seats_.end(), [](const Seat& s) { return s.follows_table(); });
  destroy_players_on_failure([&] { start_lasting(); });
  if (!joint_tables.empty()) play_joint_tables(joint_tables);
}

void Batch::start_world() {
  world_ = nullptr;
  if (!World::needed(*rules_, lanes_.front())) return;
  world_ = kept_world_ ? &*kept_world_ : &kept_world_.emplace(*rules_, actions_, kernels_);
  world_->start(lanes_, seats_);
  if (&event_ring() != &ring_) event_ring_.reset(lanes_.size(), kernels::most_rows);
}

std::size_t Batch::outcome(std::size_t lane) const {
  std::size_t outcome = 0;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    outcome = outcome * actions_[seat] + executed(seat)[lane];
  }
  return outcome;
}

std::size_t Batch::event(std::size_t lane) const {
  if (world_ == nullptr) return outcome(lane);
  return rules_->game.event(world_->states()[lane], world_->shocks()[lane], outcome(lane));
}

bool Batch::ready() {
  point_marker(episode_, round_ - episode_start_);
  bool all = true;
  destroy_players_on_failure([&] {
    if (episode_due_) start_episode();
    if (in_opening()) return;
    for (Seat& seat : seats_) all = seat.ready(round()) && all;
  });
  return all;
}

void Batch::choose() {
  if (episode_due_) [[unlikely]] {
    destroy_players_on_failure([&] { start_episode(); });
  }
  if (in_opening()) [[unlikely]] {
    chosen_ = &moves_[1];
    return draw_opening(lanes_, opening_clock(), *chosen_);
  }
  const std::uint64_t round = round_ - episode_start_;
  chosen_ = &moves_[round % 2];
  marker_->round.store(round, std::memory_order_relaxed);
  destroy_players_on_failure([&] {
    for (Seat& seat : seats()) seat.act(round);
  });
}

inline void Batch::execute(std::uint64_t round, kernels::Moves& moves) {
  if (noisy_) noise_.draw(round, lanes_, moves);
  if (!execute_(moves, lanes_.size(), ring_.row(round))) [[unlikely]]
    execute_or_blame(round, moves);
  if (world_ != nullptr) [[unlikely]] {
    world_->step(round, lanes_, moves, ring_.row(round), event_ring().row(round));
  }
}

template <std::size_t seat_count>
[[gnu::noinline]] void Batch::play_until(std::uint64_t end) {
  const std::span<Seat, seat_count> seats(seats_.data(), seats_.size());
  for (std::uint64_t round = round_, in_episode = round - episode_start_; round < end;
       ++round, ++in_episode) {
    marker_->round.store(in_episode, std::memory_order_relaxed);
#pragma GCC unroll 2
    for (Seat& seat : seats) seat.act(in_episode);
    execute(round, moves_[in_episode % 2]);
#pragma GCC unroll 2
    for (Seat& seat : seats) seat.observe(in_episode);
  }
  round_ = end;
}

void Batch::advance() {
  if (!episode_due_ && !in_opening() && !recording_ && lanes_.size() == block_lanes_.size()) {
    const std::uint64_t last = std::min({block_end_, next_pause_, lanes_.back().length}) - 1;
    destroy_players_on_failure(
        [&] { seats_.size() == 2 ? play_until<2>(last) : play_until<std::dynamic_extent>(last); });
  }
  choose();
  step();
}

void Batch::step() {
  destroy_players_on_failure([&] {
    if (in_opening()) [[unlikely]] {
      return show_opening();
    }
    const std::uint64_t round = round_;
    execute(round, *chosen_);
    const std::uint64_t in_episode = round - episode_start_;
    for (Seat& seat : seats()) seat.observe(in_episode);

    if (lanes_.size() < block_lanes_.size()) blank_ended_lanes();
    if (recording_) record_round();
    if (++round_ == next_pause_) [[unlikely]] {
      return pause();
    }
    if (round_ >= lanes_.back().length) retire_ended();
    if (round_ == block_end_ || done()) end_block();
  });
}

void Batch::blank_ended_lanes() {
  ring_.blank(round_, lanes_.size(), block_lanes_.size());
  if (&event_ring() != &ring_) event_ring_.blank(round_, lanes_.size(), block_lanes_.size());
}

void Batch::show_opening() {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    std::memmove(chosen_->executed + seat * chosen_->stride, intended(seat), lanes_.size());
  }
  if (world_ != nullptr) world_->show_opening(opening_clock(), lanes_, *chosen_);
  for (Seat& seat : seats_) {
    seat.prime();
    seat.follow_table(1, true);
  }
  ++opening_round_;
}

void Batch::retire_ended() {
  const LaneSpan going_on = outlasting(lanes_, round_);
  for (std::size_t lane = going_on.size(); rules_->record.policies && lane < lanes_.size();
       ++lane) {
    record_policies(lane);
  }
  lanes_ = going_on;
  if (done()) return;
  for (Seat& seat : seats_) seat.retire({});
}

void Batch::end_block() {
  count_block();
  block_end_ += can_settle_ ? check_rounds : kernels::most_rows;
  if (!can_settle_ || round_ != next_settle_check_ || done()) return;
  retire_settled();
  // Checks thin out to sixteen for each doubling of the match.
  next_settle_check_ += std::max(check_rounds, std::bit_floor(round_) / 16);
  if (round_ == long_memory) ring_.extend(long_memory);
}

void Batch::count_block() {
  if (round_ == block_start_) return;
  if (tallying_) scorer_.count(block_lanes_, ring_, event_ring(), block_start_, round_);
  if (rules_->record.moves) record_moves();
  block_start_ = round_;
  block_lanes_ = lanes_;
}

// A plugin may write anything to its spare lanes, but others must find legal moves there.
void Batch::execute_or_blame(std::uint64_t round, const kernels::Moves& moves) {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    std::uint8_t* const row = moves.intended + seat * moves.stride;
    std::fill(row + lanes_.size(), row + moves.stride, 0);
  }
  if (execute_(moves, lanes_.size(), ring_.row(round))) return;
  for (std::size_t lane = 0;; ++lane) {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      const unsigned move = moves.intended[seat * moves.stride + lane];
      if (move >= actions_[seat]) throw seats_[seat].illegal_move(move, lane);
    }
  }
}

void Batch::retire_settled() {
  candidates_.reset(lanes_.size(), 1, 1);
  periods_.reset(lanes_.size());
  for (Seat& seat : seats_) seat.screen(candidates_.row());
  // The ring's rounds are counted already, so they do not move with a lane. Another match's rounds
  // can spoil only the cycle that is proposed, since the players promise from their present states.
  const bool look_far = round_ > long_memory && std::has_single_bit(round_);
  const std::size_t longest = look_far ? std::min(round_ / 64, long_memory / 2) : check_rounds / 2;
  if (!kernels_.find_periods(ring_.all(lanes_.size()), round_, longest, candidates_.row(),
                             periods_.row())) {
    return;
  }
  for (std::uint32_t lane = 0; lane < lanes_.size(); ++lane) {
    if (periods_[lane] == 0) continue;
    cycle_.resize(periods_[lane]);
    std::uint64_t round = round_ - cycle_.size();
    for (std::uint16_t& outcome : cycle_) outcome = ring_.at(round++, lane);
    const auto promises = [&](Seat& seat) { return seat.repeats(lane, round_, cycle_); };
    if (!std::all_of(seats_.rbegin(), seats_.rend(), promises)) continue;
    scorer_.finish_with(lanes_, lane, {cycle_, round_});
    leaving_.push_back(lane);
  }
  const LaneSpan all = lanes_;
  compact();
  scorer_.tally(all, lanes_.size(), round_);
}

void Batch::drop(const std::function<bool(const Lane&)>& unwanted) {
  for (std::uint32_t lane = 0; lane < lanes_.size(); ++lane) {
    if (unwanted(lanes_[lane])) leaving_.push_back(lane);
  }
  if (leaving_.empty()) return;
  count_block();
  destroy_players_on_failure([&] { compact(); });
}

void Batch::compact() {
  if (leaving_.empty()) return;
  lane_moves_.clear();
  auto live = static_cast<std::uint32_t>(lanes_.size());
  if (rules_->lengths_vary()) {
    // All later lanes move up, to stay in order of length.
    auto gap = leaving_.begin();
    std::uint32_t to = *gap;
    for (std::uint32_t from = to; from < live; ++from) {
      if (gap != leaving_.end() && *gap == from) {
        ++gap;
      } else {
        lane_moves_.push_back({from, to++});
      }
    }
    live = to;
  } else {
    for (; !leaving_.empty(); leaving_.pop_back()) {
      if (leaving_.back() != --live) lane_moves_.push_back({live, leaving_.back()});
    }
  }
  leaving_.clear();
  for (const tourney_lane_move& move : lane_moves_) {
    std::swap(lanes_[move.from], lanes_[move.to]);
    scorer_.swap_lanes(move.from, move.to);
    if (noisy_) noise_.swap_lanes(move.from, move.to);
    if (world_ != nullptr) world_->swap_lanes(move.from, move.to);
    banks_.swap_lanes(move.from, move.to);
    changes_.swap_lanes(move.from, move.to);
  }
  block_lanes_ = lanes_ = lanes_.first(live);
  if (lanes_.empty()) return;
  for (Seat& seat : seats_) seat.retire(lane_moves_);
}

}  // namespace tourney::host
