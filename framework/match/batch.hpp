#pragma once

#include <array>
#include <cstdint>
#include <tourney/lane_array.hpp>
#include <vector>

#include "match/chance.hpp"
#include "match/lane.hpp"
#include "match/referee.hpp"
#include "match/ring.hpp"
#include "match/scorer.hpp"
#include "match/seat.hpp"
#include "tally/layout.hpp"

namespace tourney::host {

/// The referee's loop: plays a batch of matches side by side, round by round.
///
/// Outcomes go into a ring and are counted a block of rounds at a time. A lane leaves the batch as
/// soon as its match ends, or at the end of the block in which it settles.
class Batch {
 public:
  Batch(const Rules& rules, const Layout& layout, const RefereeOptions& options);

  /// Plays the lanes into their results. In a trial, a match that draws a random number is given
  /// up, and leaves only a count of random matches.
  void play(LaneSpan lanes, bool trial);

  /// How many lanes like this one a batch should have.
  std::size_t width_for(Lane lane);

  /// Sets up one seat of a lane, and calls `use` on it.
  void visit(Lane lane, std::uint32_t seat, const std::function<void(Seat&)>& use);

 private:
  void seat_lanes(LaneSpan lanes);
  void open();
  void play_opening();
  void play_block(std::uint64_t end);
  void play_round();
  void execute_carefully(const kernels::Moves& moves);
  void record_round();
  void record_moves(LaneSpan lanes, std::uint64_t first_round);
  void start_probes();
  void record_probes();
  void start_reports();
  void report(const kernels::Moves& moves, std::uint64_t round, bool opening);
  void retire_settled();
  void retire_random();
  /// Swaps the leaving lanes to the end, and drops them.
  void compact();

  const Rules* rules_;
  const Layout* layout_;
  const RefereeOptions* options_;
  CallMarker unwatched_;
  CallMarker* marker_;
  kernels::Kernels kernels_;

  LaneSpan lanes_;
  std::vector<Seat> seats_;
  std::vector<std::uint8_t> actions_;
  Noise noise_;
  /// Two banks of a row for each seat. With noise they hold the intended and the executed moves.
  /// Without it they take turns, so that the last round's moves outlast this round's choices.
  LaneArray<std::uint8_t> banks_;
  /// For even rounds and for odd.
  std::array<kernels::Moves, 2> moves_{};
  Ring ring_;
  Scorer scorer_;
  std::uint64_t round_ = 0;

  /// The lanes to close up, in order.
  std::vector<std::uint32_t> leaving_;
  std::vector<tourney_lane_move> lane_moves_;
  LaneArray<std::uint8_t> hopeful_;
  LaneArray<std::uint16_t> periods_;
  std::vector<std::uint16_t> cycle_;

  /// [round of the block][seat], if moves are recorded.
  LaneArray<std::uint8_t> kept_moves_;
  /// The next point at which to read probes.
  std::size_t point_ = 0;
  RoundReport report_;
};

}  // namespace tourney::host
