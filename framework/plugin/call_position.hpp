#pragma once

#include <cstdint>

#include "match/call_marker.hpp"

namespace tourney::host {

/// A reading of a CallMarker, which can be put back later.
struct CallPosition {
  std::int32_t seat = CallMarker::host;
  std::uint64_t pairing = 0;
  std::uint64_t repetition = 0;
  std::uint64_t episode = 0;
  std::uint64_t round = 0;
  std::uint32_t lanes = 0;

  static CallPosition of(const CallMarker& at) {
    return {at.seat, at.pairing, at.repetition, at.episode, at.round, at.lanes};
  }
  void write_to(CallMarker& marker) const {
    marker.seat = seat;
    marker.pairing = pairing;
    marker.repetition = repetition;
    marker.episode = episode;
    marker.round = round;
    marker.lanes = lanes;
  }
};

}  // namespace tourney::host
