#pragma once

#include <tourney/abi.h>
#include <tourney/detail/meetings.h>
#include <tourney/ext/footprint.h>
#include <tourney/ext/learner.h>
#include <tourney/ext/probes.h>
#include <tourney/ext/settled.h>
#include <tourney/ext/validate.h>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tourney/lane_array.hpp>
#include <vector>

#include "match/kernels/kernels.hpp"
#include "match/lane.hpp"
#include "match/lasting/table_follower.hpp"
#include "match/players/frozen_players.hpp"
#include "match/tables/table_players.hpp"
#include "model/rules.hpp"
#include "model/seat_view.hpp"

namespace tourney::host {

/// The arrays of `tourney_round` where a World holds them.
struct Sight {
  std::vector<const std::uint8_t*> moves;
  const std::uint8_t* state = nullptr;
  const std::uint8_t* next_state = nullptr;
  const double* reward = nullptr;
};

/// One seat of the batch in play: all that its plugin may know, and every call into that plugin.
/// A call that fails throws Fault.
class Seat {
 public:
  /// Keeps a reference to the rules. A careful seat checks the floating-point mode after every
  /// call, and not just at the end.
  Seat(const Rules& rules, std::uint32_t number, LaneSpan& lanes, CallMarker& marker, bool careful);

  tourney_lane_bytes footprint();
  /// From the next `create` on, the host plays this small table in the plugin's place, unless it is
  /// null. The kernels must outlive the play.
  void play_from(std::shared_ptr<const DeterministicTable> table, const kernels::Kernels& kernels) {
    stand_in_table_ = std::move(table);
    kernels_ = &kernels;
  }
  void create(bool probing);
  /// Tells the seat which arrays hold the moves of even and of odd rounds. An opening uses the odd.
  void watch(const std::array<kernels::Moves, 2>& moves);
  /// After that: shows it these in place of the executed moves.
  void watch(const Sight& sight);
  /// Does nothing unless a batch exists.
  void destroy() noexcept;

  void prime() { show(strategy_->prime, rounds_[1]); }
  void act(std::uint64_t round) {
    enter();
    leave(strategy_->act(batch_, round, rounds_[0].lanes, choices_[round % 2]));
  }
  /// Has a slow player start on its move. False while `act` would have to wait for it.
  bool ready(std::uint64_t round);
  void observe(std::uint64_t round) {
    rounds_[round % 2].number = round;
    show(strategy_->observe, rounds_[round % 2]);
  }
  void retire(std::span<const tourney_lane_move> moves);

  [[nodiscard]] const SeatView& view() const { return view_; }
  /// [lane]: what it was shown of a player in that round, which was the last. Player 0 is itself.
  [[nodiscard]] const std::uint8_t* seen(std::uint64_t round, std::size_t player) const {
    return moves_[round % 2][player];
  }

  /// All that it was shown of that round, which was the last. An opening counts as round 1.
  [[nodiscard]] const tourney_round& shown(std::uint64_t round) const { return rounds_[round % 2]; }

  /// For a society, before `create`: the number under which its faults are reported, and whether
  /// its payoff comes as a reward that the game's table does not give.
  void blame_as(std::uint32_t number) { blamed_ = number; }
  void hide_payoffs(bool hidden) {
    setup_.traits = view_.traits | (hidden ? TOURNEY_GAME_HIDDEN_PAYOFFS : 0);
  }
  /// Works the lanes' keys out once for all episodes. The lanes must never move or leave.
  void keep_stream_keys();
  /// Whether what it learns in this episode would last into the next.
  [[nodiscard]] bool keeps_learning() const {
    return learner_.start_episode != nullptr && entrant().lasting().learning;
  }
  /// Between episodes: takes all that a lane knows, and puts it back.
  void save(std::uint32_t lane, std::string& knowledge);
  void restore(std::uint32_t lane, const std::string& knowledge);
  /// In place of `start_episode`, `save` and `restore`, through detail/meetings.h. False, with
  /// nothing done, if the strategy does not take that way.
  bool start_meeting(std::uint64_t meeting, std::span<const std::uint32_t> resting,
                     const kernels::Kernels& kernels);
  void end_meeting();

  /// Sets the episode, and the member that plays it if the entrant is a rotation.
  void choose_member(std::uint64_t episode);
  [[nodiscard]] bool rotates() const { return !seated().lasting().members.empty(); }
  [[nodiscard]] std::uint32_t member() const { return member_; }
  /// Starts a later episode, at that round of the batch. Only a learner is kept.
  void start_episode(std::uint64_t episode, std::uint64_t round);
  /// Raises `changes[lane]` to the round of the batch at which this seat's policy last changed.
  /// `since` is the round of the last call.
  void raise_to_last_changes(std::uint64_t* changes, std::uint64_t since, std::uint64_t now);
  /// Gives the player's table, or null, before `create`. Each round must then be followed.
  void set_table(std::shared_ptr<const Automaton> table);
  [[nodiscard]] bool follows_table() const { return follower_.has_value(); }
  void follow_table(std::size_t parity, bool opening);
  FinalPlayer final_player(std::uint32_t lane);

  [[nodiscard]] bool can_settle() const { return settled_ != nullptr; }
  void screen(std::uint8_t* candidates);
  bool repeats(std::uint32_t lane, std::uint64_t round, std::span<const std::uint16_t> cycle);

  [[nodiscard]] const std::vector<std::string>& probe_names() const { return probe_names_; }
  std::span<const double> read_probes(std::uint32_t lane);

  Automaton automaton(std::uint32_t max_states);
  /// The mistake that the strategy finds in itself, if any.
  std::optional<std::string> validate();

  /// If a plugin has changed the floating-point mode, restores it and throws Fault.
  void check_arithmetic() const;
  /// A Fault that blames this seat in that lane.
  [[nodiscard]] Fault fault(const std::string& cause, std::size_t lane, bool exact) const;
  [[nodiscard]] Fault illegal_move(unsigned move, std::size_t lane) const;

 private:
  [[nodiscard]] std::uint32_t live() const { return static_cast<std::uint32_t>(lanes_->size()); }
  [[nodiscard]] const LoadedEntrant& seated() const {
    return *lanes_->front().batched->pairing->seats[number_];
  }
  /// The one that plays this episode.
  [[nodiscard]] const LoadedEntrant& entrant() const {
    return rotates() ? seated().lasting().members[member_] : seated();
  }
  void prepare();
  void create_plugin(bool probing);
  void create_learner(bool probing);
  void create_frozen();
  void stand_in(const tourney_strategy& functions, void* batch);
  SavedLearner saved(std::uint32_t lane, bool knowledge);
  /// Leaves the reason in `reason_` if there is none.
  Policy policy(std::uint32_t lane);
  /// Calls into the plugin while it is being set up, so that it can still refuse.
  void set_up(const std::function<tourney_status()>& call);
  [[noreturn]] void refuse(const std::string& reason) const;
  [[noreturn]] void refuse_unsaved(const std::string& known_reason);

  void enter() {
    constexpr auto relaxed = std::memory_order_relaxed;
    CallMarker& here = *marker_;
    here.seat.store(static_cast<std::int32_t>(blamed_), relaxed);
    here.calls.store(here.calls.load(relaxed) + 1, relaxed);
  }
  void leave(tourney_status status = TOURNEY_OK) {
    marker_->seat.store(CallMarker::host, std::memory_order_relaxed);
    if (status != TOURNEY_OK || careful_) [[unlikely]] {
      inspect(status);
    }
  }
  void inspect(tourney_status status) const;

  template <class Hook>
  void show(Hook hook, const tourney_round& round) {
    enter();
    leave(hook(batch_, &round));
  }

  static std::uint64_t stream_key(void* context, std::uint32_t lane);
  static void explain(void* context, const char* reason);
  static void note_outside_randomness(void* context);

  std::uint32_t number_;
  std::uint32_t blamed_ = number_;
  LaneSpan* lanes_;
  CallMarker* marker_;
  bool careful_;
  const Rules* rules_;

  // The game from this seat's side.
  SeatView view_;
  std::vector<std::size_t> players_;
  std::vector<std::uint32_t> actions_;
  std::vector<std::vector<const char*>> names_;
  std::vector<const char* const*> name_lists_;
  std::vector<const char*> state_names_;
  std::vector<std::vector<double>> payoffs_;
  std::vector<const double*> state_payoff_lists_;
  std::vector<const double*> payoff_lists_;
  tourney_host host_{sizeof(tourney_host), nullptr, stream_key, explain, note_outside_randomness};
  tourney_setup setup_{};

  const tourney_strategy* strategy_ = nullptr;
  const tourney_settled* settled_ = nullptr;
  const tourney_probes* probes_ = nullptr;
  /// All null for a player that does not learn.
  tourney_learner learner_{};
  /// Plays in the plugin's place, for a frozen learner.
  std::unique_ptr<FrozenPlayers> frozen_;
  /// And these, after `play_from`.
  std::shared_ptr<const DeterministicTable> stand_in_table_;
  const kernels::Kernels* kernels_ = nullptr;
  std::unique_ptr<TablePlayers> stand_in_;
  std::shared_ptr<const Automaton> table_;
  std::optional<TableFollower> follower_;
  std::uint64_t episode_ = 0;
  /// After `keep_stream_keys`: the complements of the first episode's keys, and a spare row.
  LaneArray<std::uint64_t> kept_keys_;
  const tourney_meetings* meetings_ = nullptr;
  std::uint32_t member_ = 0;
  /// The round of the batch at which the player was created.
  std::uint64_t created_at_ = 0;
  LaneArray<std::uint64_t> changes_;
  bool probing_ = false;
  bool created_ = false;
  void* batch_ = nullptr;
  std::vector<const tourney_value*> parameters_;
  // For even rounds and for odd.
  std::array<std::uint8_t*, 2> choices_{};
  std::array<std::vector<const std::uint8_t*>, 2> moves_;
  std::array<tourney_round, 2> rounds_{};
  std::vector<std::uint16_t> cycle_;
  std::vector<std::string> probe_names_;
  std::vector<double> probe_values_;
  std::string reason_;
};

}  // namespace tourney::host
