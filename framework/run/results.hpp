#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "match/referee.hpp"
#include "tally/tallies.hpp"
#include "tally/tally.hpp"

namespace tourney::host {

/// An entrant that faulted. It is out of every tournament of the spec, with all its pairings.
struct Disqualification {
  std::string entrant;
  std::string opponent;
  /// From 0, as `--repetition` counts.
  std::uint64_t repetition = 0;
  /// From 1. A fault before play counts as in the first round.
  std::uint64_t round = 0;
  std::string cause;
  /// The `tourney replay` command that shows it.
  std::string replay;
};

/// What became of a slow player's moves in some matches.
struct SlowCounts {
  std::uint64_t moves = 0;
  /// Those that never came, and were replaced by the rule of `slow.missed`.
  std::uint64_t missed = 0;
  /// The calls that those moves took, in this command or an earlier one, failures included.
  std::uint64_t calls = 0;

  void serialize(auto& archive) { archive(moves, missed, calls); }
};
/// By entrant.
struct SlowCountsByEntrant : std::map<std::string, SlowCounts> {
  void add(const std::map<std::string, SlowCounts>& more);
};

/// A finished run of a spec.
struct Results {
  /// [tournament][pairing]: of all its repetitions. Empty for a dropped pairing.
  std::vector<Tallies> tallies;
  std::vector<Disqualification> disqualified;
  /// The entrants that used randomness which no seed controls.
  std::set<std::string> irreproducible;
  /// One message for each worker failure that did not recur, and so disqualified nobody.
  std::vector<std::string> warnings;

  /// Streams the recorded matches of a pairing in order of repetition.
  std::function<void(std::size_t tournament, std::uint64_t pairing,
                     const std::function<void(const MatchRecord&)>& visit)>
      each_match;

  Count rounds_played = 0;
  Count rounds_simulated = 0;
  /// The rounds that were taken from earlier runs into the same folder. None counts as simulated.
  Count rounds_reused = 0;
  double seconds = 0;
  unsigned jobs = 0;
  SlowCountsByEntrant slow{};
  /// What the pages of a contest's entries show besides their standings. Null without `files:`.
  std::shared_ptr<struct EntryRecords> entries{};
};

}  // namespace tourney::host
