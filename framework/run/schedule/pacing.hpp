#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

namespace tourney::host {

/// How many matches one call to the referee may have, where a player may be slow. The matches of a
/// call end together, so none of them can be saved before then. A worker keeps one of these.
class Pacing {
 public:
  /// A number for each player of a pairing that may be slow.
  using Players = std::vector<std::uint64_t>;

  static constexpr std::uint64_t unlimited = UINT64_MAX;

  /// What a call to the referee took.
  struct Timing {
    std::uint64_t matches = 0;
    std::uint64_t rounds = 0;
    double seconds = 0;

    /// Whether moves cost so little that the referee's overhead dominates a small batch.
    [[nodiscard]] bool cheap_moves() const;
  };

  /// One match for players that have not been timed, and no limit for those that proved quick.
  [[nodiscard]] std::uint64_t most_matches(const Players& players) const;
  [[nodiscard]] bool timed(const Players& players) const;
  void record(const Players& players, const Timing& timing);

 private:
  struct Slow {
    double seconds_for_one = 0;
    std::uint64_t matches = 1;
  };
  [[nodiscard]] bool all_quick(const Players& players) const;

  std::set<std::uint64_t> quick_;
  std::map<Players, Slow> slow_;
};

}  // namespace tourney::host
