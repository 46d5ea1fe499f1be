#pragma once

#include <cstdint>
#include <set>
#include <tuple>
#include <vector>

#include "run/context.hpp"
#include "run/schedule/match_range.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

/// Plays the pairings of an evaluation that hold a slow player. They all go to one worker of this
/// machine, which mostly waits, so that the limits on calls hold for the whole run. They come after
/// the other pairings, so that no call is spent on an opponent that those disqualify.
class SlowMatches {
 public:
  explicit SlowMatches(const RunContext& context);

  /// Holds back the slow pairings, in place of any that it held, and returns the others.
  std::vector<MatchRange> withhold(std::vector<MatchRange> ranges);
  /// Starts on what it holds. False if that is nothing. Play may end with some of it unplayed.
  bool start();
  [[nodiscard]] bool playing() const { return playing_; }
  /// Waits at most that long.
  std::vector<AssignmentResult> collect(double seconds);
  [[nodiscard]] double matches_left() const { return matches_left_ - partly_played_; }
  /// What the matches in play amount to so far, in matches.
  [[nodiscard]] double partly_played() const { return partly_played_; }

 private:
  void receive(AssignmentResult&& result);
  void find_fault(TaskFailure failure);

  RunContext context_;
  bool any_slow_;
  std::uint32_t open_matches_ = 0;
  /// Each is of one pairing.
  std::vector<MatchRange> ranges_;
  double matches_left_ = 0;
  double partly_played_ = 0;
  bool playing_ = false;
  /// The tournament, pairing and repetition of each match that has ended since `start`.
  std::set<std::tuple<std::uint32_t, std::uint64_t, std::uint64_t>> ended_;
  std::vector<AssignmentResult> results_;
};

}  // namespace tourney::host
