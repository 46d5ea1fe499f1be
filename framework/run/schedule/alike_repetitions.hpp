#pragma once

#include <cstdint>

#include "model/rules.hpp"
#include "tally/figures.hpp"

namespace tourney::host {

/// Whether the matches of this tally show that all repetitions of their pairing are the same.
inline bool repetitions_alike(const Rules& rules, const Figures& figures, const Tally& tally) {
  return rules.lengths.empty() && !figures.random(tally);
}

/// The tally of `times` matches, from that of `matches` that were all alike.
inline void rescale(Tally& tally, std::uint64_t matches, std::uint64_t times) {
  for (Count& cell : tally.cells) cell /= matches;
  for (ProbeSums& probe : tally.probes) {
    for (Count& cell : probe.cells) cell /= matches;
  }
  tally *= times;
}

}  // namespace tourney::host
