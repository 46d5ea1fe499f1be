#pragma once

#include <cstdint>
#include <tourney/lane_array.hpp>

#include "match/kernels/kernels.hpp"
#include "match/lane.hpp"
#include "match/lasting/episodes.hpp"
#include "match/scoring/cycle.hpp"
#include "match/scoring/ring.hpp"
#include "tally/layout.hpp"

namespace tourney::host {

/// Counts the outcomes of a batch, and adds each finished match to its tally.
class Scorer {
 public:
  Scorer(const Rules& rules, const Layout& layout, const kernels::Kernels& kernels,
         const Episodes& episodes);

  void start(LaneSpan lanes);
  /// Counts the rounds [from, to) of the lanes that began them, and tallies those that ended.
  /// `ring` holds their outcomes, and may be the same as `events`.
  void count(LaneSpan lanes, Ring& ring, Ring& events, std::uint64_t from, std::uint64_t to);
  /// In place of `count`, for a plain game: counts one lane's rounds from `from` on. The array has
  /// the room that `Kernels::count_timeline` needs. After its last round the lane is ready to
  /// tally.
  void count_alone(LaneSpan lanes, std::size_t lane, std::span<std::uint8_t> outcomes,
                   std::uint64_t from);
  /// Counts the cycle as the rest of the match in this lane, which is then ready to tally.
  void finish_with(LaneSpan lanes, std::size_t lane, const Cycle& cycle);
  /// Ends an episode that is not the last. All its rounds must have been counted.
  void end_episode(LaneSpan lanes, std::uint64_t round);
  /// Under `until_stable`: the lane's final window would start here, if no policy changed again.
  /// No round from a new start on may have been counted.
  void expect_stable(std::size_t lane, std::uint64_t final_start);
  /// Ends the match in this lane as stable, with all its rounds counted. It is then ready to tally.
  void stop_stable(LaneSpan lanes, std::size_t lane, std::uint64_t round);
  /// Adds the finished matches, from lane `first` on, to their tallies.
  void tally(LaneSpan lanes, std::size_t first, std::uint64_t rounds_played);
  void swap_lanes(std::size_t one, std::size_t other);

 private:
  enum Mark : std::size_t { first_outcome, previous, run_length, dominant, no_outcome, marks };

  /// Neighbouring lanes with one tally.
  struct Group {
    Count* cells;
    std::size_t first;
    std::size_t count;
  };
  template <class Visit>
  void each_group(LaneSpan lanes, std::size_t first, Visit visit) const;

  void clear(LaneArray<std::uint64_t>& table, std::size_t lanes);
  void note_events(Ring& events, std::size_t lanes, std::uint64_t from, std::uint64_t to);
  void count_across_lanes(LaneSpan lanes, Ring& ring, Ring& events, std::uint64_t from,
                          std::uint64_t to);
  void count_along_time(Ring& ring, std::size_t lane, std::uint64_t from, std::uint64_t to);
  /// All of `count_alone` but the curves. The `takeover` rounds before `outcomes` must be there.
  void count_timeline(std::size_t lane, std::span<const std::uint8_t> outcomes, std::uint64_t from);
  void count_curves(LaneSpan lanes, Ring& ring, std::uint64_t from, std::uint64_t to);
  /// Adds one lane's rounds of a point of the curve to its tally, and clears them.
  void close_point(LaneSpan lanes, std::size_t lane, std::size_t point);
  void count_stable(LaneSpan lanes, Ring& events, std::uint64_t from, std::uint64_t to);
  void count_episode_start(LaneSpan lanes, Ring& ring, std::uint64_t round);
  void add_outcomes(LaneSpan lanes, const std::uint16_t* outcomes, std::size_t cell);
  /// Records the score of the episode that has just ended, from lane `first` on.
  void keep_scores(LaneSpan lanes, std::size_t first);
  [[nodiscard]] kernels::Runs runs();
  void add_matches(LaneSpan lanes, const Group& group, std::uint64_t rounds_played);
  void add_window(const LaneArray<std::uint64_t>& table, const Group& group, std::size_t window);

  const Rules* rules_;
  const Layout* layout_;
  const kernels::Kernels* kernels_;
  const Episodes* episodes_;
  std::uint64_t episode_start_ = 0;
  /// The rounds that have been counted.
  std::uint64_t counted_ = 0;
  std::size_t point_ = 0;
  bool one_pairing_ = false;
  /// The most that a round adds to a feature, and whether this batch's features are narrow.
  std::uint64_t largest_step_ = 1;
  bool narrow_ = false;

  /// The events whose rows may not be zero, in order: all, unless the game is sparse.
  std::vector<std::uint32_t> occurred_;
  /// In a sparse game, [event]: whether it is among those. The last stands for no event.
  std::vector<std::uint8_t> has_occurred_;

  // Rounds by event, a row each.
  LaneArray<std::uint64_t> whole_;
  LaneArray<std::uint64_t> final_;
  LaneArray<std::uint64_t> in_point_;
  LaneArray<std::uint64_t> replies_;
  /// `whole_` as it was before this episode, if scores are kept.
  LaneArray<std::uint64_t> before_episode_;
  /// Under `until_stable`, the final window of a match that stops early, and where it starts.
  /// `final_` is that of a match that reaches its cap.
  LaneArray<std::uint64_t> stable_;
  LaneArray<std::uint64_t> stable_start_;

  LaneArray<std::uint64_t> final_start_;
  /// The first outcome, the three rows of `kernels::Runs`, and a row that holds no outcome.
  LaneArray<std::uint16_t> marks_;
  LaneArray<std::uint64_t> since_;

  // The rows of `kernels::MatchEndings`.
  LaneArray<std::uint16_t> verdicts_;
  LaneArray<std::uint64_t> settle_rounds_;
  LaneArray<std::uint64_t> good_partners_;
  /// The features of a large game (see Layout), a row each, and a spare row.
  LaneArray<std::uint64_t> features_;
};

}  // namespace tourney::host
