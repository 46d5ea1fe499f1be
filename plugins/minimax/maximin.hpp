#pragma once

#include <span>
#include <vector>

namespace minimax {

/// A mixed strategy over the rows of a table.
struct Maximin {
  std::vector<double> policy;
  /// The least that the policy earns against any column.
  double value = 0;
};

/// What a policy earns against one column. A table is stored by rows.
double against(std::span<const double> policy, std::span<const double> table, int column);

/// The policy that assures the most. The table's entries should be about 1 in size.
Maximin solve(std::span<const double> table, int rows);

/// The policy that holds the column player, whose payoffs the table has, to the least. Its `value`
/// is that player's security level.
Maximin attack(std::span<const double> table, int rows);

}  // namespace minimax
