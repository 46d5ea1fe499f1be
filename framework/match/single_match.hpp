#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "match/referee.hpp"

namespace tourney::host {

struct ProbeReading {
  std::uint32_t seat = 0;
  std::string name;
  double value = 0;
};

/// One round of one match, after the players have observed it.
struct RoundReport {
  bool opening = false;
  /// Within its episode.
  std::uint64_t round = 0;
  std::vector<std::uint8_t> intended;  ///< [seat]
  std::vector<std::uint8_t> executed;  ///< [seat]
  std::size_t outcome = 0;
  std::size_t event = 0;
  /// For each seat in turn: its signal, or the others' moves as it saw them.
  std::vector<std::uint8_t> seen{};
  std::vector<ProbeReading> probes;
  /// The game's state in the round after this one.
  std::size_t next_state = 0;
};

/// A batch of one lane, for callers that want to see every round. Throws Fault as a Batch does.
class SingleMatch {
 public:
  /// Plays the pairing's first repetition. With `probing`, every round is reported with its probes.
  /// `number` is what the marker and a Fault call the pairing.
  SingleMatch(const Rules& rules, const PairingMatches& pairing, CallMarker& marker,
              bool probing = true, std::uint64_t number = 0);
  ~SingleMatch();

  [[nodiscard]] bool done() const;
  /// That of the coming round.
  [[nodiscard]] std::uint64_t episode() const;
  /// See `Batch::ready`.
  bool ready();
  /// Plays a round. The report is valid until the next call. `forced` is empty, or has for each
  /// seat a move to play in place of its own choice, or none.
  const RoundReport& step(std::span<const std::optional<std::uint8_t>> forced = {});
  /// Once it is `done`.
  PlayResult finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tourney::host
