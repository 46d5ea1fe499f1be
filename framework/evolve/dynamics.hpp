#pragma once

#include "evolve/evolution.hpp"

namespace tourney::host {

/// Fills in what the process gives, with errors that include those of the payoffs. `evolved` must
/// have its settings and its payoffs, whose means are `means`.
void run_dynamics(Evolved& evolved, const PayoffMatrix& means, const Game& game,
                  Simulation simulation);

}  // namespace tourney::host
