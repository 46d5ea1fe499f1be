#pragma once

#include <cstdint>
#include <functional>

namespace tourney::host {

/// An extension that only the guard offers, for a slow player. See `Seat::ready`.
struct SlowMoveRequest {
  static constexpr const char* id = "host/slow-move-request";
  bool (*ready)(void* batch, std::uint64_t round, std::uint32_t lanes);
};

/// What the guards of a process and the rest of the worker tell each other.
struct GuardSignals {
  /// The most rounds that a match of the present call lasts. A promise is tested no further.
  static inline std::uint64_t longest_match = 0;
  /// Whether a match may be played a second time beside the first. Not while a fault is isolated,
  /// since the budgets are for one match.
  static inline bool witnesses = true;
  /// Set by a guard that has found evidence, which then fails every call until this is cleared.
  static inline bool restart = false;
  /// An interpreter plays matches in step until it learns that they share state. This says whether
  /// all its play since the last call was valid. After a false answer it keeps the matches apart.
  static inline std::function<bool()> verify_interpreter;

  /// Whether some play since `restart` was cleared was invalid.
  static bool must_restart() { return restart |= verify_interpreter && !verify_interpreter(); }
};

}  // namespace tourney::host
