#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "run/context.hpp"
#include "run/results.hpp"
#include "run/schedule/executor.hpp"
#include "run/schedule/progress.hpp"
#include "run/schedule/schedule.hpp"
#include "run/slow/slow_matches.hpp"

namespace tourney::host {

/// Plays every tournament of `spec` on the session's workers, which stay warm for the next call.
/// It writes no file, prints nothing and handles no signal.
///
/// The spec may be the session's own, or have any rules, pairings and entrants whose strategies
/// are in the session's catalogue. An entrant that faults or refuses to play is disqualified in
/// this call's results only. The session's budget applies. `skip` is false for `--no-skip`.
Results evaluate(Session& session, const Spec& spec, bool skip = true);
/// The same for one tournament, whose tallies are `tallies[0]`.
Results evaluate(Session& session, Tournament tournament, bool skip = true);

/// The loop of `evaluate`, for a caller that has work to do between its steps, as `play` does.
class Evaluation {
 public:
  /// `progress` and `blames` are what is known already, such as from a journal.
  Evaluation(const RunContext& context, Executor& executor, Progress progress,
             std::vector<Blame> blames = {});

  /// Hands out work, waits up to 0.1 s, and passes each result to `receive` after counting it.
  /// False once nothing is left to play.
  bool step(const std::function<void(AssignmentResult&)>& receive);
  [[nodiscard]] double matches_left() const {
    return schedule_.matches_left() + slow_matches_.matches_left();
  }

  [[nodiscard]] double partly_played() const { return slow_matches_.partly_played(); }

  /// For adding, before the first step, matches that were played elsewhere.
  Progress& progress() { return progress_; }

  /// See `Schedule::expect`.
  void expect(double matches, double seconds) { schedule_.expect(matches, seconds); }

  /// Call it once, after the last step. It leaves `each_match` to the caller, who has the moves.
  Results finish();

 private:
  bool assign_work();
  void count(const AssignmentResult& result);

  const Spec& spec_;
  Executor& executor_;
  Progress progress_;
  std::vector<Blame> blames_;
  Schedule schedule_;
  SlowMatches slow_matches_;
  SlowCountsByEntrant slow_counts_;
  DroppedPairings dropped_;
  std::set<std::string> irreproducible_;
  std::vector<std::string> warnings_;
  Stopwatch age_;
};

/// The recorded matches of an Evaluation, held in memory.
class KeptRecords {
 public:
  void take(AssignmentResult& result);
  /// Sets `results.each_match`.
  void move_to(Results& results, const Spec& spec);

 private:
  /// For each (tournament, pairing), by first repetition.
  std::map<std::pair<std::size_t, std::uint64_t>, std::map<std::uint64_t, std::string>> packed_;
};

}  // namespace tourney::host
