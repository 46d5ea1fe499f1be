// What a batch writes down on request: moves, probes and policies.
#include <algorithm>
#include <array>
#include <cstring>

#include "match/batch.hpp"

namespace tourney::host {

namespace {

/// Turns eight rows of a byte a lane, `pitch` apart, into eight bytes a lane. The compiler makes
/// shuffles of it.
void interleave_eight(const std::uint8_t* __restrict rows, std::size_t pitch, std::size_t lanes,
                      std::uint8_t* __restrict out) {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
#pragma GCC unroll 8
    for (std::size_t row = 0; row < 8; ++row) out[8 * lane + row] = rows[row * pitch + lane];
  }
}

}  // namespace

void Batch::start_recording_moves() {
  world_rows_.clear();
  if (!rules_->game.states.empty()) world_rows_.push_back(world_->states());
  if (!rules_->game.shocks.empty()) world_rows_.push_back(world_->shocks());
  if (any_misperceives(*rules_, lanes_.front().batched->pairing->seats)) {
    for (const Seat& seat : seats_) {
      for (std::size_t player = 1; player < seats_.size(); ++player)
        world_rows_.push_back(seat.seen(0, player));
    }
  }
  recorded_rows_ = seats_.size() + world_rows_.size();
  // A block that starts within the rows is read past their end, to a multiple of eight rounds.
  kept_moves_.reset(lanes_.size(), (kernels::most_rows + 7) * recorded_rows_);
}

void Batch::record_round() {
  if (rules_->record.moves) {
    std::uint8_t* kept = kept_moves_.row(round_ % kernels::most_rows * recorded_rows_);
    kept = std::copy_n(executed(0), seats_.size() * chosen_->stride, kept);
    for (const std::uint8_t* row : world_rows_) kept = std::copy_n(row, chosen_->stride, kept);
  }
  for (Seat& seat : seats_) seat.follow_table(chosen_ - moves_.data(), false);
  const std::vector<std::uint64_t>& points = episodes_.points();
  if (rules_->record.probes && point_ < points.size() && round_ + 1 == points[point_])
    record_probes();
}

void Batch::record_moves() {
  const LaneSpan lanes = block_lanes_;
  const std::uint64_t first_round = block_start_;
  const auto rounds_of = [&](const Lane& match) {
    return std::min(round_, match.length) - first_round;
  };
  // A match that may stop long before its cap takes room as it goes.
  if (first_round == 0 || rules_->until_stable > 0) {
    for (const Lane& match : lanes) {
      std::vector<std::string>& rows = match.record().moves;
      rows.resize(recorded_rows_);
      for (std::string& row : rows)
        row.resize(rules_->until_stable > 0 ? first_round + rounds_of(match) : match.length);
    }
  }

  constexpr std::size_t block = TOURNEY_LANE_BLOCK;
  const std::size_t first_row = first_round % kernels::most_rows * recorded_rows_;
  const std::size_t pitch = recorded_rows_ * kept_moves_.stride();
  // [round / 8][lane][round % 8]
  std::array<std::uint8_t, kernels::most_rows * block> eights;
  for (std::size_t first = 0; first < lanes.size(); first += block) {
    for (std::size_t row = 0; row < recorded_rows_; ++row) {
      const std::uint8_t* const kept = kept_moves_.row(first_row + row) + first;
      for (std::size_t round = 0; round < round_ - first_round; round += 8)
        interleave_eight(kept + round * pitch, pitch, block, &eights[round * block]);
      const std::uint8_t* own = eights.data();
      for (const Lane& match : lanes.subspan(first, std::min(block, lanes.size() - first))) {
        char* const out = &match.record().moves[row][first_round];
        const std::size_t rounds = rounds_of(match);
        std::size_t round = 0;
        for (; round + 8 <= rounds; round += 8) std::memcpy(out + round, own + round * block, 8);
        if (round < rounds) std::memcpy(out + round, own + round * block, rounds - round);
        own += 8;
      }
    }
  }
}

// A batch that records policies holds matches of only one pairing.
void Batch::start_following_tables(const Lane& lane) {
  constexpr std::size_t most_edges = 1 << 16;
  const auto& seated = lane.batched->pairing->seats;
  keeps_players_ =
      rules_->record.policies && std::any_of(seated.begin(), seated.end(),
                                             [](auto* entrant) { return entrant->is_learner(); });
  const auto most_states = static_cast<std::uint32_t>(most_edges / layout_->outcomes);
  for (std::uint32_t seat = 0; seat < seats_.size(); ++seat) {
    seats_[seat].set_table(nullptr);
    if (!keeps_players_ || seated[seat]->is_learner()) continue;
    visit(lane, seat, [&](Seat& own) {
      own.set_table(std::make_shared<const Automaton>(own.automaton(most_states)));
    });
  }
}

void Batch::record_policies(std::size_t lane) {
  MatchRecord& record = lanes_[lane].record();
  record.rounds = round_;
  record.stable = lanes_[lane].stable;
  record.last_event = event_ring().at(round_ - 1, lane);
  record.next_state = static_cast<std::uint32_t>(state(lane));
  if (!keeps_players_) return;
  for (Seat& seat : seats_)
    record.players.push_back(seat.final_player(static_cast<std::uint32_t>(lane)));
}

void Batch::record_members() {
  const auto rotates = [](const Seat& seat) { return seat.rotates(); };
  if (!rules_->keeps_scores() || std::none_of(seats_.begin(), seats_.end(), rotates)) return;
  for (const Lane& lane : lanes_) {
    for (const Seat& seat : seats_) lane.record().members.push_back(seat.member());
  }
}

// A batch that records probes holds matches of only one pairing.
void Batch::start_probes() {
  point_ = 0;
  std::vector<ProbeSums> probes;
  const std::vector<Count> zeros(layout_->points.size() * ProbeSums::cells_per_point);
  for (std::uint32_t seat = 0; seat < seats_.size(); ++seat) {
    for (const std::string& name : seats_[seat].probe_names())
      probes.push_back({seat, name, zeros});
  }
  std::vector<ProbeSums>& held = lanes_.front().played().tally.probes;
  if (held.empty()) held = std::move(probes);
}

void Batch::record_probes() {
  for (std::uint32_t lane = 0; lane < lanes_.size(); ++lane) {
    std::vector<ProbeSums>& sums = lanes_[lane].played().tally.probes;
    std::size_t probe = 0;
    for (Seat& seat : seats_) {
      for (const double value : seat.read_probes(lane)) sums.at(probe++).add(point_, value);
    }
  }
  ++point_;
}

}  // namespace tourney::host
