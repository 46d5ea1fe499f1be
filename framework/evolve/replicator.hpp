#pragma once

#include "evolve/selection.hpp"
#include "evolve/trajectory.hpp"
#include "model/evolution.hpp"

namespace tourney::analysis {

/// Solves dx/dt = selection * x * (payoff - mean payoff) (Taylor and Jonker, 1978), with time in
/// generations. Throws spec::Error if that would take too many steps.
Abundance replicate(const Selection& selection, const spec::Evolution& evolution);

}  // namespace tourney::analysis
