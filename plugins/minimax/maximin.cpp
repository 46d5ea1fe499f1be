#include "minimax/maximin.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <stdexcept>
#include <tourney/learning.hpp>

#include "minimax/tableau.hpp"

namespace minimax {
namespace {

using tourney::learning::max_over;

template <class Value>
double min_over(int count, Value value) {
  return -max_over(count, [&](int index) { return -value(index); });
}

/// The safest row, if no mixture is safer. Most tables have one, which spares the solver.
std::optional<int> saddle_row(std::span<const double> table, int rows, int columns) {
  const auto assured = [&](int row) {
    return min_over(columns, [&](int column) { return table[row * columns + column]; });
  };
  const auto conceded = [&](int column) {
    return max_over(rows, [&](int row) { return table[row * columns + column]; });
  };
  const int safest = tourney::learning::first_best(rows, assured);
  const double ceiling = min_over(columns, conceded);
  if (assured(safest) + tourney::learning::tie_tolerance < ceiling) return std::nullopt;
  return safest;
}

/// The chances of the rows that assure the most, by the simplex method. The column player's problem
/// is to maximise sum(y) over the tableau's polytope, and the prices of its constraints at the
/// optimum are proportional to the row player's chances.
std::vector<double> optimal_mixture(std::span<const double> table, int rows, int columns) {
  Tableau tableau(table, rows, columns);
  // A few pivots for each row are usual.
  for (int left = 1000 * (rows + 1); left > 0; --left) {
    const std::optional<int> column = tableau.entering_column();
    if (!column) return tableau.row_chances();
    tableau.pivot(tableau.leaving_row(*column), *column);
  }
  throw std::runtime_error("the simplex method found no maximin strategy");
}

}  // namespace

double against(std::span<const double> policy, std::span<const double> table, int column) {
  const std::size_t columns = table.size() / policy.size();
  double total = 0;
  for (std::size_t row = 0; row < policy.size(); ++row)
    total += policy[row] * table[row * columns + column];
  return total;
}

Maximin solve(std::span<const double> table, int rows) {
  const int columns = static_cast<int>(table.size()) / rows;
  Maximin found{std::vector<double>(rows)};
  if (const auto row = saddle_row(table, rows, columns)) {
    found.policy[*row] = 1;
  } else {
    found.policy = optimal_mixture(table, rows, columns);
  }
  found.value = min_over(columns, [&](int column) { return against(found.policy, table, column); });
  return found;
}

Maximin attack(std::span<const double> table, int rows) {
  std::vector<double> losses(table.size());
  std::transform(table.begin(), table.end(), losses.begin(), std::negate());
  Maximin found = solve(losses, rows);
  found.value = -found.value;
  return found;
}

}  // namespace minimax
