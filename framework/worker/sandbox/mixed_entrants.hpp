#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "match/loaded_entrant.hpp"
#include "model/rules.hpp"
#include "worker/context.hpp"

namespace tourney::host::sandbox {

/// A message to a sandbox costs several moves, and with few repetitions a batch has few lanes to
/// share it. So each entrant has a stand-in, and all stand-ins are one strategy, whose lanes differ
/// in who really plays. Consecutive pairings then share a batch, in which a sandbox gets one
/// message a round for all its matches.
///
/// Such a batch cannot say whose a fault or a draw of outside randomness is. Either one has the
/// task start again, with that source set apart.
class MixedEntrants {
 public:
  /// A call should have this many pairings. A process that has waited for all the others starts
  /// with cold caches, so a narrow batch is slower than none.
  static constexpr std::uint64_t wanted_pairings = 1024;
  /// With more repetitions, a pairing's own matches fill a batch.
  static constexpr std::uint64_t most_repetitions = 32;

  /// Keeps references to `entrants`, which were loaded from `sent`.
  MixedEntrants(const Rules& rules, const std::vector<LoadedEntrant>& entrants,
                const std::vector<TaskEntrant>& sent);
  MixedEntrants(const MixedEntrants&) = delete;
  MixedEntrants& operator=(const MixedEntrants&) = delete;
  ~MixedEntrants() = default;

  /// How many of that many pairings to offer to `substitute`.
  [[nodiscard]] std::uint64_t pairings_to_try(std::uint64_t most, std::uint64_t repetitions) const {
    return members_.empty() || repetitions > most_repetitions ? 0 : std::min(most, wanted_pairings);
  }
  /// Whether a batch of that many pairings gives each sandbox enough lanes.
  [[nodiscard]] bool pays_for(std::size_t pairings) const {
    return pairings > 0 && pairings >= 3 * members_.size();
  }
  /// Seats the stand-ins of these entrants, if all have one and any is in a sandbox. Says if it
  /// did.
  bool substitute(std::span<const LoadedEntrant*> seats) const;

  /// For a source that has failed. False unless it was mixed, in which case the task must restart.
  static bool set_apart(const std::string& source);

  struct Member {
    const LoadedEntrant* real;
    std::string source;
    bool sandboxed = false;
    std::unique_ptr<LoadedEntrant> stand_in{};
  };

 private:
  /// As the entrants. Empty if none is in a sandbox.
  std::vector<Member> members_;
};

}  // namespace tourney::host::sandbox
