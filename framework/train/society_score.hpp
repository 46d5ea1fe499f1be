#pragma once

#include <cstddef>

#include "model/training.hpp"
#include "tally/figures.hpp"
#include "train/candidate_matches.hpp"

namespace tourney::host::train {

/// The mean of a goal's figure over the societies that a candidate played in that slot.
Estimate society_score(const Tournament& tournament, Training::Goal goal,
                       const CandidateMatches& matches, std::size_t slot, std::size_t candidate);

}  // namespace tourney::host::train
