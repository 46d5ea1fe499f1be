#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "worker/pool.hpp"

/// Matches of a contest's entries that count for nothing.
namespace tourney::host {

/// What came of an entry's matches against the test opponents.
struct EntryTrial {
  /// A hash of all its moves. Every entry meets the same opponents and draws the same random
  /// numbers, so copies have the same. Empty after a fault, or outside randomness.
  std::string signature;
  /// As a Disqualification's cause, with the match in `where`. Empty if there was no fault.
  std::string fault;
  std::string where;
};

/// Tries these entrants under the tournament's rules, in matches of at most `longest` rounds. A
/// slow player is not tried, since its moves may cost money.
std::vector<EntryTrial> try_entries(Pool& pool, const Tournament& tournament,
                                    const std::vector<std::uint32_t>& entrants,
                                    std::uint64_t longest);

/// The start of a pairing's first match: the executed moves by round, then seat.
struct MatchStart {
  std::vector<std::uint8_t> moves;
  /// The rounds at the start that are a random opening.
  std::uint32_t opening = 0;
  /// Whether that is the whole match.
  bool whole = false;
  void serialize(auto& archive) { archive(moves, opening, whole); }
};

/// Plays the start of each pairing's first match again. One that fails has no moves.
std::vector<MatchStart> match_starts(Pool& pool, const Tournament& tournament,
                                     const std::vector<Pairing>& pairings, std::uint64_t rounds);

}  // namespace tourney::host
