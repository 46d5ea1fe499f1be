#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "solver/match_chain.hpp"

namespace tourney::host {

/// The greatest mean reward of a cycle that can be reached from state 0, where nothing is left to
/// chance. `steps` is by `state * actions + action`, and `rewards`, from 0 to 1, by event. It is
/// `PolicyIteration` with a walk in place of each reduction. Throws Intractable.
double best_cycle_mean(std::span<const Step> steps, std::size_t actions,
                       const std::vector<double>& rewards);

}  // namespace tourney::host
