#pragma once

#include <span>
#include <vector>

namespace minimax {

/// The chances of the rows that assure the most in a zero-sum game, by the simplex method. The
/// table holds the row player's payoffs, by rows, and they are not all equal.
std::vector<double> optimal_mixture(std::span<const double> table, int rows, int columns);

}  // namespace minimax
