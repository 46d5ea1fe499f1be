#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "model/population/network.hpp"

namespace tourney::host {

/// The `society` section. A society is played as one pairing, whose "seats" are its types. Each
/// repetition is a whole society, and each episode a meeting.
struct Society {
  /// [type]: its agents, of which there is at least one.
  std::vector<std::uint64_t> members;
  Network network;
  /// Whether each agent plays all its neighbours at once, and not one partner.
  bool all_neighbours = false;
  bool operator==(const Society&) const = default;

  [[nodiscard]] std::uint64_t agents() const {
    return std::accumulate(members.begin(), members.end(), std::uint64_t{0});
  }
  /// Whether the spec has the section.
  explicit operator bool() const { return !members.empty(); }
};

}  // namespace tourney::host
