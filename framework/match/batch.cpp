#include "match/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace tourney::host {
namespace {

/// Matches that could settle are checked this often at first.
constexpr std::uint64_t check_rounds = 32;
/// From this round on, a match that could still settle keeps this many rounds, to find long cycles.
constexpr std::uint64_t long_memory = 4096;
/// Past `enough_lanes` the calls saved are worth less than cache, so only light players get more.
constexpr double enough_lanes = 256;
constexpr double most_lanes = 1024;
constexpr double light_bytes = 128 << 10;
/// A batch stays within a core's cache while that leaves it a vector of lanes, and within the
/// larger bound always.
constexpr double cache_bytes = 1 << 20;
constexpr double vector_lanes = 16;
constexpr double batch_bytes = 32 << 20;

/// Ends the plugins' batches however play ends.
struct Closer {
  std::vector<Seat>& seats;
  ~Closer() {
    for (Seat& seat : seats) seat.destroy();
  }
};

}  // namespace

Batch::Batch(const Rules& rules, const Layout& layout, const RefereeOptions& options)
    : rules_(&rules),
      layout_(&layout),
      options_(&options),
      marker_(options.marker != nullptr ? options.marker : &unwatched_),
      kernels_(kernels::Kernels::for_game(layout, rules.noise > 0)),
      noise_(rules, kernels_),
      ring_(layout.outcomes),
      scorer_(rules, layout, kernels_) {
  seats_.reserve(layout.seats);
  for (std::uint32_t seat = 0; seat < layout.seats; ++seat) {
    seats_.emplace_back(rules, seat, lanes_, *marker_, options.lanes == 1 || options.spectator);
    actions_.push_back(static_cast<std::uint8_t>(rules.game.actions[seat].size()));
  }
}

std::size_t Batch::width_for(Lane lane) {
  if (options_->lanes > 0) return std::min<std::size_t>(options_->lanes, INT16_MAX);
  seat_lanes({&lane, 1});
  const double rounds = rules_->mean_length();
  double bytes = 3.0 * sizeof(std::uint64_t) * static_cast<double>(layout_->outcomes);
  for (Seat& seat : seats_) {
    const tourney_lane_bytes own = seat.footprint();
    bytes += static_cast<double>(own.fixed) + static_cast<double>(own.per_round) * rounds;
  }
  const double light = std::exp2(std::floor(std::log2(light_bytes / bytes)));
  const double wanted = std::clamp(light, enough_lanes, most_lanes);
  const double cached =
      std::max(1.0, std::floor(cache_bytes / bytes / vector_lanes)) * vector_lanes;
  return static_cast<std::size_t>(std::clamp(batch_bytes / bytes, 1.0, std::min(wanted, cached)));
}

void Batch::visit(Lane lane, std::uint32_t seat, const std::function<void(Seat&)>& use) {
  seat_lanes({&lane, 1});
  const Closer closer{seats_};
  seats_[seat].create(false);
  use(seats_[seat]);
  seats_[seat].check_arithmetic();
}

void Batch::seat_lanes(LaneSpan lanes) {
  lanes_ = lanes;
  round_ = 0;
  constexpr auto relaxed = std::memory_order_relaxed;
  marker_->fixture.store(lanes.front().booking->number, relaxed);
  marker_->repetition.store(lanes.front().repetition, relaxed);
  marker_->lanes.store(static_cast<std::uint32_t>(lanes.size()), relaxed);
  marker_->round.store(0, relaxed);
}

void Batch::play(LaneSpan lanes, bool trial) {
  seat_lanes(lanes);
  {
    const Closer closer{seats_};
    open();
    const bool settles =
        options_->skip && !options_->spectator && !rules_->record.moves && rules_->noise == 0 &&
        std::all_of(seats_.begin(), seats_.end(),
                    [](auto& s) { return s.can_settle() && s.probe_names().empty(); });
    const std::size_t block = settles ? check_rounds : kernels::most_rows;
    ring_.reset(lanes_.size(), block);
    for (std::uint64_t next_check = check_rounds; !lanes_.empty();) {
      play_block(round_ + block);
      if (trial) retire_random();
      if (!settles || round_ != next_check || lanes_.empty()) continue;
      retire_settled();
      // Checks thin out to sixteen for each doubling of the match.
      next_check += std::max(check_rounds, std::bit_floor(round_) / 16);
      if (round_ == long_memory) ring_.extend(long_memory);
    }
  }
  seats_.front().check_arithmetic();
}

void Batch::open() {
  if (rules_->lengths_vary()) draw_lengths(*rules_, lanes_);
  if (rules_->noise > 0) noise_.start(lanes_);
  scorer_.start(lanes_);
  for (Seat& seat : seats_) seat.create(rules_->record.probes || options_->spectator);
  if (rules_->record.probes) start_probes();
  if (options_->spectator) start_reports();
  if (rules_->record.moves) kept_moves_.reset(lanes_.size(), kernels::most_rows * seats_.size());

  banks_.reset(lanes_.size(), 2 * seats_.size());
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const auto bank = [&](std::size_t number) { return banks_.row(number * seats_.size()); };
    const bool noisy = rules_->noise > 0;
    moves_[i] = {actions_, banks_.stride(), bank(noisy ? 0 : i), bank(noisy ? 1 : i), nullptr, 0};
  }
  for (Seat& seat : seats_) seat.watch(moves_);
  play_opening();
}

void Batch::play_opening() {
  const kernels::Moves& moves = moves_[1];
  for (std::uint32_t round = 0; round < rules_->random_opening; ++round) {
    draw_opening(lanes_, round, moves);
    for (Seat& seat : seats_) seat.prime();
    if (options_->spectator) report(moves, round, true);
  }
}

inline void Batch::play_round() {
  const std::uint64_t round = round_;
  const std::span seats(seats_);
  kernels::Moves& moves = moves_[round % 2];
  marker_->round.store(round, std::memory_order_relaxed);
  for (Seat& seat : seats) seat.act(round);
  if (moves.executed != moves.intended) noise_.draw(round, lanes_, moves);
  if (!kernels_.execute(moves, lanes_.size(), ring_.row(round))) execute_carefully(moves);
  for (Seat& seat : seats) seat.observe(round);
}

void Batch::play_block(std::uint64_t end) {
  const std::uint64_t first_round = round_;
  const LaneSpan lanes = lanes_;
  const bool records = options_->spectator || rules_->record.moves || rules_->record.probes;
  while (round_ < end) {
    play_round();
    if (lanes_.size() < lanes.size()) ring_.blank(round_, lanes_.size(), lanes.size());
    if (records) record_round();
    if (++round_ < lanes_.back().length) continue;
    lanes_ = outlasting(lanes_, round_);
    if (lanes_.empty()) break;
    for (Seat& seat : seats_) seat.retire({});
  }
  scorer_.count(lanes, ring_, first_round, round_);
  if (rules_->record.moves) record_moves(lanes, first_round);
}

// A plugin may write anything to its spare lanes, but others must find legal moves there.
void Batch::execute_carefully(const kernels::Moves& moves) {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    std::uint8_t* const row = moves.intended + seat * moves.stride;
    std::fill(row + lanes_.size(), row + moves.stride, 0);
  }
  if (kernels_.execute(moves, lanes_.size(), ring_.row(round_))) return;
  for (std::size_t lane = 0;; ++lane) {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      const unsigned move = moves.intended[seat * moves.stride + lane];
      if (move < actions_[seat]) continue;
      throw seats_[seat].fault(
          fmt::format("it played an illegal move, {}{}; its moves are 0 to {}", move,
                      move == UINT8_MAX ? " (or one that is negative or larger)" : "",
                      actions_[seat] - 1),
          lane, true);
    }
  }
}

void Batch::retire_settled() {
  hopeful_.reset(lanes_.size(), 1, 1);
  periods_.reset(lanes_.size());
  for (Seat& seat : seats_) seat.screen(hopeful_.row());
  // Rows from before a lane moved are another match's. That can spoil only the proposal, since
  // the players promise from their present states.
  const bool look_far = round_ > long_memory && std::has_single_bit(round_);
  const std::size_t longest = look_far ? std::min(round_ / 64, long_memory / 2) : check_rounds / 2;
  if (!kernels_.find_periods(ring_.all(lanes_.size()), round_, longest, hopeful_.row(),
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

void Batch::retire_random() {
  for (std::uint32_t lane = 0; lane < lanes_.size(); ++lane) {
    if (!lanes_[lane].random) continue;
    lanes_[lane].played().tally.cells[Layout::random_matches] = 1;
    leaving_.push_back(lane);
  }
  compact();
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
  }
  lanes_ = lanes_.first(live);
  if (lanes_.empty()) return;
  for (Seat& seat : seats_) seat.retire(lane_moves_);
}

}  // namespace tourney::host
