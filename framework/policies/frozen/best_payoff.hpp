#pragma once

#include <cstddef>

#include "policies/frozen/frozen_play.hpp"

namespace tourney::host {

/// The most that any strategy in this seat can earn per round, in the long run, if it takes over
/// now. It knows the others' policies, and suffers the seat's noise. Throws Intractable.
double best_payoff(FrozenMatch match, std::size_t seat);

}  // namespace tourney::host
