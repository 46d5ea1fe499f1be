// Whether a Q-learner that does not explore, and whose temperature cannot rise, keeps to a cycle.
#pragma once

#include <tourney/ext/settled.h>

#include <cstdint>

#include "q-learner/batch.hpp"

namespace tourney::q_learning {

/// Clears the lanes whose two Q-values are too close for `is_locked_in` to succeed.
void screen_lanes(const Batch& batch, std::size_t lanes, std::uint8_t* candidates);

bool is_locked_in(const Batch& batch, std::uint32_t lane, const tourney_cycle& cycle);

}  // namespace tourney::q_learning
