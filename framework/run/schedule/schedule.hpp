#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "run/schedule/dropped_pairings.hpp"
#include "run/schedule/match_range.hpp"

namespace tourney::host {

/// Cuts what is left into assignments. It guesses their size from the last one; a worker that got
/// too much hands the rest back.
class Schedule {
 public:
  /// With `sandboxes`, an assignment has enough pairings for MixedEntrants.
  Schedule(const Spec& spec, bool skip, unsigned workers, bool sandboxes = false)
      : spec_(spec), skip_(skip), workers_(workers), sandboxes_(sandboxes) {}

  void add(const std::vector<MatchRange>& ranges);

  /// None while the workers have enough. `elapsed` is the age of the run, in seconds.
  std::optional<Assignment> next(const DroppedPairings& dropped, double elapsed);
  void complete(const AssignmentResult& result);

  [[nodiscard]] bool finished() const { return queue_.empty() && assignments_ == 0; }
  [[nodiscard]] double matches_left() const { return queued_ + assigned_; }

  /// Assignments start short, since nothing is known of the cost of a match. A caller that has just
  /// timed similar work can say how many matches to assign at first, and how long they take.
  void expect(double matches, double seconds) {
    matches_played_ = pairings_played_ = matches;
    seconds_ = seconds;
    shortest_ = std::clamp(seconds, shortest_, longest_seconds);
  }

 private:
  static constexpr double longest_seconds = 0.1;

  void put_back(const MatchRange& range);
  MatchRange take_front();
  [[nodiscard]] bool mixes(const MatchRange& range) const;
  std::optional<MatchRange> next_range(const DroppedPairings& dropped, double matches);

  const Spec& spec_;
  bool skip_;
  unsigned workers_;
  bool sandboxes_;
  std::deque<MatchRange> queue_;
  unsigned assignments_ = 0;
  /// In matches.
  double queued_ = 0;
  double assigned_ = 0;
  /// Of the last assignment.
  double matches_played_ = 0;
  double pairings_played_ = 0;
  /// How long the shortest assignment should take.
  double shortest_ = 0.004;
  double seconds_ = 1;
};

}  // namespace tourney::host
