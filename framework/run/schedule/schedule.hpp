#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "run/schedule/dropped_pairings.hpp"
#include "run/schedule/match_range.hpp"

namespace tourney::run {

/// Cuts what is left into assignments. It guesses their size from the last one; a worker that got
/// too much hands the rest back.
class Schedule {
 public:
  Schedule(const spec::Spec& spec, bool skip, unsigned workers)
      : spec_(spec), skip_(skip), workers_(workers) {}

  void add(const std::vector<Unit>& units);

  /// None while the workers have enough. `elapsed` is the age of the run, in seconds.
  std::optional<Assignment> next(const Roster& roster, double elapsed);
  void complete(const Outcome& outcome);

  [[nodiscard]] bool finished() const { return queue_.empty() && assignments_ == 0; }
  [[nodiscard]] double matches_left() const { return queued_ + assigned_; }

 private:
  void put_back(const Unit& unit);
  Unit take_front();
  std::optional<Unit> next_run(const Roster& roster, double matches);

  const spec::Spec& spec_;
  bool skip_;
  unsigned workers_;
  std::deque<Unit> queue_;
  unsigned assignments_ = 0;
  /// In matches.
  double queued_ = 0;
  double assigned_ = 0;
  /// Of the last assignment.
  double matches_played_ = 0;
  double pairings_played_ = 0;
  double seconds_ = 1;
};

}  // namespace tourney::run
