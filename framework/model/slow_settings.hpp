#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

#include "model/entrant.hpp"

namespace tourney::host {

/// The file of an output folder that holds the moves of slow players.
inline constexpr const char* kept_moves_file = "kept-moves.txt";

/// How slow players are called: the spec's `slow` section, and what the command adds to it.
struct SlowSettings {
  /// The most calls that are under way together.
  std::uint32_t at_once = 32;
  /// The longest that a call may take.
  double seconds = 60;
  std::uint32_t retries = 3;
  /// The seconds before the first retry. Each later one waits twice as long.
  double pause = 1;
  /// The rule for a move that never comes: `disqualify`, `random`, `repeat` or an action's name.
  std::string missed = "disqualify";
  /// The most calls that all commands together may make for one output folder.
  std::uint64_t max_calls = UINT64_MAX;

  enum class Calls : std::uint8_t {
    /// No slow player is called, as in the checks before play.
    refused,
    /// Moves are read back, and so are the failures that ended earlier commands.
    kept_only,
    allowed
  };
  Calls calls = Calls::refused;
  /// Where moves are kept. Without it they last as long as the worker.
  std::string folder;
  /// Identifies this command. A call that failed under another one is tried again.
  std::uint64_t command = 0;
  /// For each text parameter that names a file, the hash of its contents.
  std::map<std::string, std::string> file_hashes;

  [[nodiscard]] bool disqualifies() const { return missed == "disqualify"; }

  void serialize(auto& archive) {
    archive(at_once, seconds, retries, pause, missed, max_calls, calls, folder, command,
            file_hashes);
  }
};

inline bool any_slow(const Catalogue& strategies) {
  return std::any_of(strategies.begin(), strategies.end(),
                     [](const auto& strategy) { return strategy->slow(); });
}

/// Whether the entrant, or a member of its rotation, is a slow player.
inline bool is_slow(const Entrant& entrant) {
  if (!entrant.rotation) return entrant.strategy->slow();
  return std::any_of(entrant.rotation->members.begin(), entrant.rotation->members.end(), is_slow);
}

}  // namespace tourney::host
