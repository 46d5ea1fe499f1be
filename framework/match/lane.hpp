#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "match/referee.hpp"
#include "match/streams.hpp"

namespace tourney::host {

/// A pairing while it has matches in a batch.
struct BatchedPairing {
  const PairingMatches* pairing;
  /// Its index among the pairings that the referee was given, and where its result goes.
  std::uint64_t number;
  PlayResult* played;
  Streams streams;
};

/// The match in one lane of a batch.
struct Lane {
  const BatchedPairing* batched;
  std::uint64_t repetition;
  /// The rounds of all its episodes. It may end sooner, with `until_stable`.
  std::uint64_t length = 0;
  /// Whether it has drawn a random number.
  bool random = false;
  /// Whether it has met `until_stable`.
  bool stable = false;

  [[nodiscard]] std::uint64_t key(std::size_t seat, Purpose purpose) const {
    return batched->streams.key(repetition, seat, purpose);
  }
  [[nodiscard]] PlayResult& played() const { return *batched->played; }
  /// Only if the rules keep records.
  [[nodiscard]] MatchRecord& record() const {
    MatchRecord& own = played().records[repetition - batched->pairing->first_repetition];
    own.repetition = repetition;
    return own;
  }
};

/// The lanes still in play, which are the first of the batch.
using LaneSpan = std::span<Lane>;

/// The lanes whose matches last more than `rounds`. The longest matches are in the first lanes.
inline LaneSpan outlasting(LaneSpan lanes, std::uint64_t rounds) {
  const auto goes_on = [=](const Lane& lane) { return lane.length > rounds; };
  return {lanes.begin(), std::partition_point(lanes.begin(), lanes.end(), goes_on)};
}

}  // namespace tourney::host
