#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tourney/lane_array.hpp>
#include <vector>

#include "match/chance.hpp"
#include "match/lane.hpp"
#include "match/lasting/episodes.hpp"
#include "match/referee.hpp"
#include "match/scoring/ring.hpp"
#include "match/scoring/scorer.hpp"
#include "match/seat.hpp"
#include "match/tables/table_cache.hpp"
#include "match/world/world.hpp"
#include "tally/layout.hpp"

namespace tourney::host {

class JointTable;

/// Matches that are played side by side, one in each lane, a round at a time:
///
///     batch.reset(lanes);
///     while (!batch.done()) {
///       batch.choose();  // The caller may now overwrite `intended(seat)`.
///       batch.step();
///     }
///     batch.finish();
///
/// With episodes a lane holds a whole repetition, and `choose` starts each episode in all lanes.
///
/// A lane leaves the batch, and is added to its pairing's result, as soon as its match ends or at
/// the end of the block of rounds in which it settles. The other lanes may then move. A call in
/// which a plugin misbehaves ends the batch, and throws Fault.
class Batch {
 public:
  /// Keeps references to its arguments. With `probing`, nothing is skipped, and each seat's probes
  /// can be read after every step.
  Batch(const Rules& rules, const Layout& layout, const RefereeOptions& options,
        bool probing = false);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() { destroy_players(); }

  /// For a caller that reads each round itself, before `reset`: no match is added to a result. The
  /// rules must record nothing and have no `until_stable`, and the options must not skip.
  void keep_no_tallies() { tallying_ = false; }

  /// For a caller that overwrites no move and reads no round, before `reset`: under noise, the host
  /// may play deterministic finite-state players from their tables. If all players of a few long
  /// matches are such, `reset` plays those to their ends.
  void use_tables() { uses_tables_ = true; }

  /// Starts the matches. It reorders `lanes`, which must outlive the play.
  void reset(LaneSpan lanes);
  [[nodiscard]] bool done() const { return lanes_.empty(); }
  /// For a caller that steps several batches in turn: points the marker at this one, and has slow
  /// players start on their moves. False while `choose` would have to wait for one.
  bool ready();
  /// Gets each seat's move: from its player or, in a round of the random opening, by chance.
  void choose();
  /// Applies noise, steps the game, shows each player the round, and counts it.
  void step();
  /// For a caller that overwrites no move and reads no round: `choose` and `step`, once or more, up
  /// to the end of a block at the most.
  void advance();
  /// Gives up the matches that `unwanted` picks, between rounds. They are added to no tally.
  void drop(const std::function<bool(const Lane&)>& unwanted);

  /// The matches still in play.
  [[nodiscard]] LaneSpan lanes() const { return lanes_; }
  /// Whether the coming round belongs to the opening, and its number within the opening or the
  /// play.
  [[nodiscard]] bool in_opening() const { return opening_round_ < rules_->random_opening; }
  [[nodiscard]] std::uint64_t round() const {
    return in_opening() ? opening_round_ : round_ - episode_start_;
  }
  /// The coming round's episode, from 0, and the rounds of play so far in all episodes.
  [[nodiscard]] std::uint64_t episode() const { return episode_; }
  [[nodiscard]] std::uint64_t rounds_played() const { return round_; }
  /// [lane]: a seat's moves in the round that was last chosen, before noise and after `step`.
  [[nodiscard]] std::uint8_t* intended(std::size_t seat) {
    return chosen_->intended + seat * chosen_->stride;
  }
  [[nodiscard]] const std::uint8_t* executed(std::size_t seat) const {
    return world_ != nullptr ? world_->moves(seat) : chosen_->executed + seat * chosen_->stride;
  }
  /// After `step`: the joint action of the executed moves, and the round's event.
  [[nodiscard]] std::size_t outcome(std::size_t lane) const;
  [[nodiscard]] std::size_t event(std::size_t lane) const;
  /// After a `step` of play: the events of the first lanes, as many as `out` holds.
  void read_events(std::span<std::uint16_t> out) {
    event_ring().read(round_ - 1, out.size(), out.data());
  }
  /// After `step`, [lane]: what a seat was shown of a player, numbered as in `tourney_round`.
  [[nodiscard]] const std::uint8_t* seen(std::size_t seat, std::size_t player) const {
    return seats_[seat].seen(chosen_ - moves_.data(), player);
  }
  /// The game's state in the coming round.
  [[nodiscard]] std::size_t state(std::size_t lane) const {
    return world_ != nullptr ? world_->next_states()[lane] : 0;
  }
  /// The players stay until `finish`, so that the probes of a last round can be read.
  [[nodiscard]] std::span<Seat> seats() { return seats_; }

  /// How many lanes like this one a batch should have.
  std::size_t width_for(Lane lane);

  /// Creates the player in one seat of a lane, calls `use` on it, and plays nothing.
  void visit(Lane lane, std::uint32_t seat, const std::function<void(Seat&)>& use);

  /// Ends the plugins' batches. Throws Fault if one has changed the floating-point mode.
  void finish();

 private:
  template <class Call>
  void destroy_players_on_failure(Call call);
  void destroy_players() noexcept;
  void point_marker(std::uint64_t episode, std::uint64_t round);
  void take_lanes(LaneSpan lanes);
  void start_world();
  [[nodiscard]] Ring& event_ring() {
    return layout_->events > layout_->outcomes ? event_ring_ : ring_;
  }
  void blank_ended_lanes();
  /// Counts the rounds of the openings of all episodes, so that each draws its own moves.
  [[nodiscard]] std::uint64_t opening_clock() const {
    return episode_ * rules_->random_opening + opening_round_;
  }
  void show_opening();
  /// Plays rounds that need no record, and after which nothing ends.
  template <std::size_t seat_count>
  void play_until(std::uint64_t end);
  void execute(std::uint64_t round, kernels::Moves& moves);
  void execute_or_blame(std::uint64_t round, const kernels::Moves& moves);
  void retire_ended();
  void end_block();
  void count_block();
  void retire_settled();
  /// Swaps the lanes in `leaving_` to the end, with all their state, and shortens the batch.
  void compact();

  [[nodiscard]] bool may_use_tables(const Lane& lane) const;
  /// Null unless it has one of at most that many edges, and `rounds` of play pay for finding it.
  SharedTable table_of(const Lane& lane, std::uint32_t seat, double rounds, std::size_t edges);
  /// Gives the seats of a wide batch their tables. Returns the joint ones of a narrow batch, if
  /// every pairing has one.
  std::map<const BatchedPairing*, JointTable> choose_tables(LaneSpan lanes);
  /// Plays the opening and then, unless a joint table grows too large, the whole of each match.
  void play_joint_tables(std::map<const BatchedPairing*, JointTable>& joint);
  void play_alone(std::size_t lane, const JointTable& joint, std::size_t state);

  /// For `record.policies`: has each seat that holds no learner follow its table through the match.
  void start_following_tables(const Lane& lane);
  void start_lasting();
  void start_episode();
  /// Ends a round at which an episode ends or the policies are due to be looked at.
  void pause();
  void plan_pause();
  void find_stable();
  void retire_stable();
  void record_members();
  void record_policies(std::size_t lane);

  void start_recording_moves();
  void record_round();
  void record_moves();
  void start_probes();
  void record_probes();

  const Rules* rules_;
  const Layout* layout_;
  const RefereeOptions* options_;
  bool probing_;
  bool tallying_ = true;
  bool uses_tables_ = false;
  bool distrusts_tables_ = false;
  TableCache tables_;
  CallMarker unwatched_;
  CallMarker* marker_;
  kernels::Kernels kernels_;

  LaneSpan lanes_;
  std::vector<Seat> seats_;
  std::vector<std::uint8_t> actions_;
  Noise noise_;
  bool noisy_ = false;
  kernels::Kernels::Execute execute_ = nullptr;
  /// Made when first needed. `world_` is null unless the present matches need it.
  std::optional<World> kept_world_;
  World* world_ = nullptr;
  /// Two banks of a row for each seat. With noise they hold the intended and the executed moves.
  /// Without it they take turns, so that the last round's moves outlast this round's choices.
  LaneArray<std::uint8_t> banks_;
  /// For even rounds and for odd.
  std::array<kernels::Moves, 2> moves_{};
  kernels::Moves* chosen_ = nullptr;
  Ring ring_;
  /// Unused where the events are the outcomes.
  Ring event_ring_;
  Episodes episodes_;
  Scorer scorer_;
  std::uint32_t opening_round_ = 0;
  /// Runs on over the episodes, as do all the other times here.
  std::uint64_t round_ = 0;
  /// Whether `record_round` has work to do.
  bool recording_ = false;

  std::uint64_t episode_ = 0;
  std::uint64_t episode_start_ = 0;
  /// Whether the players have yet to be told of this episode.
  bool episode_due_ = false;
  std::uint64_t next_pause_ = 0;
  std::uint64_t last_stability_check_ = 0;
  std::uint64_t next_stability_check_ = 0;
  /// [lane]: when a policy last changed.
  LaneArray<std::uint64_t> changes_;
  /// Whether policies are recorded, and some seat holds a learner.
  bool keeps_players_ = false;

  /// Outcomes go into the ring, and are counted a block of rounds at a time. These are the block's
  /// rounds that are not counted yet, and the lanes that were in play when they began.
  std::uint64_t block_start_ = 0;
  std::uint64_t block_end_ = 0;
  LaneSpan block_lanes_;
  bool can_settle_ = false;
  std::uint64_t next_settle_check_ = 0;

  /// The lanes to close up, in order.
  std::vector<std::uint32_t> leaving_;
  std::vector<tourney_lane_move> lane_moves_;
  LaneArray<std::uint8_t> candidates_;
  LaneArray<std::uint16_t> periods_;
  std::vector<std::uint16_t> cycle_;

  /// If moves are recorded: where those of `RecordedRows` that follow the seats' are found, how
  /// many there are in all, and their copies by [round of the block][row].
  std::vector<const std::uint8_t*> world_rows_;
  std::size_t recorded_rows_ = 0;
  LaneArray<std::uint8_t> kept_moves_;
  /// The next point at which to read probes.
  std::size_t point_ = 0;
};

}  // namespace tourney::host
