#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plugin/meter/shared_logs.hpp"
#include "run/entries/entry_trials.hpp"
#include "run/results.hpp"
#include "run/session.hpp"
#include "standings/standings.hpp"

namespace tourney::host {

/// How an entry did against one opponent, or one group of them.
struct OpponentScore {
  const Tournament* tournament = nullptr;
  Pairing pairing;
  /// The entry's.
  std::size_t seat = 0;
  /// Per round. The other is the mean of the other seats.
  double payoff = 0;
  double other_payoff = 0;
};

/// An entry's result at one point of the sweep.
struct EntryResult {
  std::size_t point = 0;
  Standing standing;
  /// How many are ranked with it.
  std::size_t ranked = 0;
  /// A few of each, the most extreme first. They have no opponent in common.
  std::vector<OpponentScore> best{};
  std::vector<OpponentScore> worst{};
  /// The match that its page shows, which has no moves if it could not be played again.
  OpponentScore shown{};
  MatchStart match{};
  /// Which of its point's `alike` groups it is in.
  std::optional<std::size_t> alike{};
};

/// All that an entry's page says.
struct EntryReport {
  std::string name;
  /// As `StrategyInfo::plugin`.
  std::string source;
  EntryLog log{};
  bool irreproducible = false;
  std::optional<Disqualification> fault{};
  /// For the first few points of the sweep.
  std::vector<EntryResult> results{};
};

struct Contest {
  struct Point {
    std::vector<std::string> sweep_values;
    RankBy rank_by = RankBy::average;
    /// The groups of entries that play alike, each in order of name.
    std::vector<std::vector<std::string>> alike{};
  };
  std::vector<Point> points;
  /// In order of name.
  std::vector<EntryReport> entries;
};

/// `standings` are those of each point of the sweep. The session plays the matches that the pages
/// show, and those that find entries which play alike. Without one there are neither.
Contest contest_of(const Spec& spec, const Results& results,
                   const std::vector<Standings>& standings, Session* session);

}  // namespace tourney::host
