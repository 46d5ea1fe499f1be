#pragma once

#include <array>
#include <span>
#include <vector>

namespace minimax {

/// A Nash equilibrium of a game of two. Each array has the row player first.
struct Equilibrium {
  std::array<std::vector<double>, 2> policies;
  std::array<double, 2> values;
};

/// The pure equilibrium with the greatest sum of payoffs, or else the first that the Lemke-Howson
/// algorithm reaches. Both tables are stored by rows, with entries of about 1 in size.
Equilibrium equilibrium(std::span<const double> row_payoffs, std::span<const double> column_payoffs,
                        int rows);

/// The same as the player in `seat` sees it, with its own actions as the rows and its own policy
/// and value first. The first seat is solved as the row player, so that both choose one
/// equilibrium.
Equilibrium equilibrium_from(int seat, std::span<const double> own_payoffs,
                             std::span<const double> other_payoffs, int rows);

/// A table of this many rows, stored by columns.
std::vector<double> transposed(std::span<const double> table, int rows);

}  // namespace minimax
