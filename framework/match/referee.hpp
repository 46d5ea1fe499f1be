#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "match/call_marker.hpp"
#include "match/loaded_entrant.hpp"
#include "match/match_record.hpp"
#include "model/rules.hpp"
#include "tally/layout.hpp"
#include "tally/tally.hpp"

namespace tourney::host {

/// Some repetitions of one pairing.
struct PairingMatches {
  std::vector<const LoadedEntrant*> seats;
  std::uint64_t first_repetition = 0;
  std::uint64_t repetitions = 1;
};

struct PlayResult {
  Tally tally;
  /// In order of repetition, if the rules keep records.
  std::vector<MatchRecord> records;
  /// The rounds that were neither multiplied out nor repeated from a match without chance.
  std::uint64_t rounds_simulated = 0;
  /// A bit for each seat that used randomness which no seed controls.
  std::uint32_t irreproducible_seats = 0;
  /// The same for a society, which may have more types than that has bits.
  std::vector<std::uint32_t> irreproducible_types{};

  /// With room for that many matches, of which none is played yet.
  static PlayResult blank(const Rules& rules, const Layout& layout, std::uint64_t matches) {
    return {{std::vector<Count>(layout.cells(), 0), {}},
            std::vector<MatchRecord>(rules.keeps_records() ? matches : 0)};
  }
};

/// How the referee works. No option changes a tally.
struct RefereeOptions {
  /// The most matches in a batch. 0 leaves it to the referee.
  std::uint32_t lanes = 0;
  /// Whether to multiply out settled play, and play a pairing without chance only once.
  bool skip = true;
  CallMarker* marker = nullptr;
};

/// Plays matches under one set of rules, in this process. Keep it, since it reuses its buffers.
/// Each call throws Fault when a plugin misbehaves.
class Referee {
 public:
  Referee(const Rules& rules, RefereeOptions options);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  ~Referee();

  /// One result for each pairing. Consecutive pairings that differ only in per-lane parameters
  /// share batches, so pass many at once when repetitions are few.
  std::vector<PlayResult> play(std::span<const PairingMatches> pairings);

  /// The most matches of the pairing that are played at once.
  std::size_t width(const PairingMatches& pairing);

  /// Creates the entrant in a seat without playing, and returns its reason if it refuses.
  std::optional<std::string> refusal(const LoadedEntrant& entrant, std::uint32_t seat);

  Automaton automaton(const LoadedEntrant& entrant, std::uint32_t seat, std::uint32_t max_states);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tourney::host
