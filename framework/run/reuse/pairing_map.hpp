#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "run/reuse/match_keys.hpp"
#include "run/schedule/match_range.hpp"

namespace tourney::host {

/// Which pairings of the present run an earlier run had too, and where.
class PairingMap {
 public:
  /// Consecutive pairings of the present run, which were consecutive in the earlier one.
  struct Link {
    std::uint64_t earlier_pairing = 0;
    std::uint32_t tournament = 0;
    std::uint64_t pairing = 0;
    std::uint64_t count = 0;
  };

  /// It has only the pairings that are `wanted`, and none of the entrants that are `distrusted`.
  /// Throws DamagedData.
  PairingMap(const MatchKeys& earlier, const MatchKeys& present,
             const std::set<std::string>& distrusted,
             const std::function<bool(std::uint32_t tournament, std::uint64_t pairing)>& wanted);

  [[nodiscard]] bool empty() const { return empty_; }
  /// Those of the pairings in a range of the earlier run.
  [[nodiscard]] std::vector<Link> links_in(const MatchRange& earlier) const;

 private:
  void add(std::uint32_t earlier_tournament, const Link& link);

  /// [earlier tournament], in order of `earlier_pairing`. They may overlap.
  std::vector<std::vector<Link>> links_;
  bool empty_ = true;
};

}  // namespace tourney::host
