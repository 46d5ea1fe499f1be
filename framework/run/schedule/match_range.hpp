#pragma once

#include <cereal/types/map.hpp>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "run/results.hpp"
#include "tally/tally.hpp"

namespace tourney::host {

/// Some repetitions of some consecutive pairings. Tallies are exact, so every
/// way of cutting a run into ranges gives the same results.
struct MatchRange {
  std::uint32_t tournament = 0;
  std::uint64_t first_pairing = 0;
  std::uint64_t pairings = 0;
  std::uint64_t first_repetition = 0;
  std::uint64_t repetitions = 0;
  /// Whether chance is known to make the repetitions differ, so that workers can share them.
  bool divisible = false;

  [[nodiscard]] double matches() const { return static_cast<double>(pairings) * repetitions; }
  /// Whether `next` is the same repetitions of the pairings that follow.
  [[nodiscard]] bool continued_by(const MatchRange& next) const {
    return tournament == next.tournament && first_repetition == next.first_repetition &&
           repetitions == next.repetitions && first_pairing + pairings == next.first_pairing;
  }
  /// Both count from the range's own first.
  [[nodiscard]] MatchRange some_pairings(std::uint64_t from, std::uint64_t to) const {
    return {tournament, first_pairing + from, to - from, first_repetition, repetitions, divisible};
  }
  [[nodiscard]] MatchRange some_repetitions(std::uint64_t from, std::uint64_t to) const {
    return {tournament, first_pairing, pairings, first_repetition + from, to - from, divisible};
  }
  void serialize(auto& archive) {
    archive(tournament, first_pairing, pairings, first_repetition, repetitions, divisible);
  }
};

/// A range that has been played.
struct RangeResult {
  MatchRange range;
  /// The different tallies, encoded.
  std::vector<std::string> tallies;
  /// For each pairing its `pack_records`, if they are recorded.
  std::vector<std::string> moves;
  Count rounds_played = 0;
  std::uint64_t rounds_simulated = 0;
  /// For each pairing, which of the tallies is its own.
  std::vector<std::uint32_t> picks{};

  void serialize(auto& archive) {
    auto low = static_cast<std::uint64_t>(rounds_played);
    auto high = static_cast<std::uint32_t>(rounds_played >> 64U);
    archive(range, tallies, moves, low, high, rounds_simulated, picks);
    rounds_played = Count{high} << 64U | low;
  }
};

/// An entrant's fault in one match.
struct Blame {
  std::uint32_t tournament = 0;
  std::uint64_t pairing = 0;
  /// The others in that match.
  std::vector<std::string> opponents;
  Disqualification disqualification;

  void serialize(auto& archive) {
    auto& [entrant, opponent, repetition, round, cause, replay] = disqualification;
    archive(tournament, pairing, opponents, entrant, opponent, repetition, round, cause, replay);
  }
};

struct Assignment {
  MatchRange range;
  /// After this long, the worker returns the rest unplayed.
  double seconds = 0;
  /// Other workers are idle, so return the range unplayed if it proves divisible.
  bool share = false;
  void serialize(auto& archive) { archive(range, seconds, share); }
};

/// What came of an assignment: `done` and `left` together cover its range.
struct AssignmentResult {
  MatchRange range;
  std::vector<RangeResult> done;
  std::vector<MatchRange> left;
  std::vector<Blame> blames;
  /// The worker's time for `done`.
  double seconds = 0;
  /// The entrants in `done` that used randomness which no seed controls.
  std::vector<std::string> irreproducible{};
  /// As in Results.
  std::vector<std::string> warnings{};
  /// Of `done`.
  std::map<std::string, SlowCounts> slow{};
  void serialize(auto& archive) {
    archive(range, done, left, blames, seconds, irreproducible, warnings, slow);
  }
};

}  // namespace tourney::host
