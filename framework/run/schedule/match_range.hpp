#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "run/results.hpp"
#include "tally/tally.hpp"

namespace tourney::host {

/// A rectangle of work: some repetitions of some neighbouring pairings. Tallies are exact, so every
/// way of cutting a run into units gives the same results.
struct MatchRange {
  std::uint32_t tournament = 0;
  std::uint64_t first_pairing = 0;
  std::uint64_t pairings = 0;
  std::uint64_t first_repetition = 0;
  std::uint64_t repetitions = 0;
  /// Whether each repetition is known to need playing. Otherwise one may stand for all.
  bool divisible = false;

  [[nodiscard]] double matches() const { return static_cast<double>(pairings) * repetitions; }
  /// Both count from the unit's own first.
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

/// A unit that has been played.
struct RangeResult {
  MatchRange unit;
  /// Encoded.
  std::vector<std::string> tallies;
  /// For each pairing its `pack_moves`, if they are recorded.
  std::vector<std::string> moves;
  Count rounds_played = 0;
  std::uint64_t rounds_simulated = 0;
  /// For each pairing, which of the tallies is its own.
  std::vector<std::uint32_t> picks{};

  void serialize(auto& archive) {
    auto low = static_cast<std::uint64_t>(rounds_played);
    auto high = static_cast<std::uint32_t>(rounds_played >> 64U);
    archive(unit, tallies, moves, low, high, rounds_simulated, picks);
    rounds_played = Count{high} << 64U | low;
  }
};

/// An entrant's fault in one match.
struct Blame {
  std::uint32_t tournament = 0;
  std::uint64_t pairing = 0;
  /// The others in that match.
  std::vector<std::string> opponents;
  Disqualification account;

  void serialize(auto& archive) {
    auto& [entrant, opponent, repetition, round, cause, replay] = account;
    archive(tournament, pairing, opponents, entrant, opponent, repetition, round, cause, replay);
  }
};

struct Assignment {
  MatchRange unit;
  /// After this long, hand back what is left.
  double seconds = 0;
  /// Hand it all back as soon as it proves divisible, since other workers are idle.
  bool share = false;
  void serialize(auto& archive) { archive(unit, seconds, share); }
};

/// What came of an assignment: `done` and `left` together cover its unit.
struct AssignmentResult {
  MatchRange unit;
  std::vector<RangeResult> done;
  std::vector<MatchRange> left;
  std::vector<Blame> verdicts;
  /// The worker's time for `done`.
  double seconds = 0;
  /// The entrants in `done` that used randomness which no seed controls.
  std::vector<std::string> irreproducible{};
  /// As in Results.
  std::vector<std::string> warnings{};
  void serialize(auto& archive) {
    archive(unit, done, left, verdicts, seconds, irreproducible, warnings);
  }
};

void serialize(auto& archive, MatchMoves& moves) { archive(moves.repetition, moves.seats); }

}  // namespace tourney::host
