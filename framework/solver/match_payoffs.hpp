#pragma once

#include <array>
#include <span>

#include "model/rules.hpp"
#include "solver/machine.hpp"

namespace tourney::host {

/// In a game of two, each seat's expected total over the expected length of the rules' own
/// matches: what `avg_payoff` tends to as repetitions grow. Throws Intractable.
std::array<double, 2> match_payoffs(std::span<const Machine* const> seats, const Rules& rules);

}  // namespace tourney::host
