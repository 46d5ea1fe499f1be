#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/entrant.hpp"
#include "model/game.hpp"

namespace tourney::host {

/// One learner's side of a pairing, in a run that recorded policies.
struct RecordedSide {
  std::string player;
  std::string opponent;
  std::uint32_t seat = 0;
  /// These two maps hold values as a spec would write them.
  std::map<std::string, std::string> sweep;
  std::string strategy;
  std::map<std::string, std::string> parameters;
  /// The game's `fingerprint`, and its name.
  std::uint64_t game = 0;
  std::string game_name;
  /// Whether the file holds all that it learned, and not just its greedy policy.
  bool knowledge = false;
  std::uint64_t repetitions = 0;
  /// The position in the file of the table that holds each repetition's position.
  std::uint64_t table = 0;
};

/// What a policy file holds.
struct PolicyIndex {
  /// An absolute path.
  std::string file;
  std::uint64_t checksum = 0;
  std::vector<RecordedSide> sides;
};

/// An entrant's `from`.
struct PolicySource {
  /// With only the sides that suit the entrant. They differ in their game or their seat.
  PolicyIndex index;
  /// The recorded repetition that plays every match, if one was chosen.
  std::optional<std::uint64_t> repetition;
  /// Otherwise repetition r is played by the recorded one r + shift, modulo their number.
  std::uint64_t shift = 0;

  /// The side that was recorded in this game and seat or, if the game is symmetric, in another
  /// seat. Null if there is none.
  [[nodiscard]] const RecordedSide* side_for(const Game& game, std::size_t seat) const;
};

/// The most repetitions in which every entrant with `from` can play a different recorded learner.
/// None if no entrant takes its learners repetition by repetition.
std::optional<std::uint64_t> recorded_repetitions(const std::vector<Entrant>& entrants,
                                                  const Game& game);

/// A hash of all that a player can learn from a game. Policy files store it.
std::uint64_t fingerprint(const Game& game);

}  // namespace tourney::host
