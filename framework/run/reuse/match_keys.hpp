#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "run/context.hpp"

namespace tourney::host {

/// The entrants in the seats of each pairing, as numbers. Most pairings differ from the one before
/// by 1 in one seat, so they are held as runs.
class SeatedPairings {
 public:
  void add(const Pairing& pairing);
  [[nodiscard]] std::size_t seats() const { return seats_; }
  /// [pairing * seats + seat]. Throws DamagedData unless each number is less than `entrants`.
  [[nodiscard]] std::vector<std::uint32_t> expanded(std::size_t entrants) const;

  void serialize(auto& archive) { archive(seats_, runs_); }

 private:
  std::uint32_t seats_ = 0;
  /// For each run: its length, the seat that counts up, and its first pairing.
  std::vector<std::uint32_t> runs_;
};

/// Says which matches a run's journal holds, in terms that are the same in any spec. Two pairings
/// play the same matches if their rules and the entrants in their seats have equal keys.
struct MatchKeys {
  /// Stored keys of another version are passed over.
  static constexpr std::uint32_t version = 1;

  struct OfTournament {
    /// A hash of the rules, the budget and the build of tourney.
    std::string rules;
    SeatedPairings pairings;
    void serialize(auto& archive) { archive(rules, pairings); }
  };

  /// For each entrant that plays, a hash of its name, its settings and its plugin. It is empty if
  /// no hash can cover all that decides its moves.
  std::vector<std::string> entrants;
  std::vector<OfTournament> tournaments;

  /// The name of each of `entrants`. It is not stored, and nor is the next.
  std::vector<std::string> names;
  /// For each plugin with empty keys, such as "mine.py (it imports os)".
  std::set<std::string> unkeyed_plugins;

  static MatchKeys of(const RunContext& context);
  [[nodiscard]] std::string packed() const;
  /// Empty keys if the bytes are empty or of another version. Throws DamagedData.
  static MatchKeys unpacked(std::string_view bytes);
};

}  // namespace tourney::host
