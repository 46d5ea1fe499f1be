// With payoffs A scaled to lie between 1 and 2, the column player's problem is to maximise sum(y)
// where A y <= 1 and y >= 0. It is bounded, and y = 0 is a vertex to start from. The prices of its
// constraints at the optimum are proportional to the row player's chances.
#include "minimax/simplex.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>

namespace minimax {
namespace {

/// The least gain that counts, and how far a step may overrun a constraint for a larger pivot.
constexpr double tolerance = 1e-9;

/// A row for each basic variable and a column for each other one. The last row is the objective,
/// and the last column holds the values.
class Tableau {
 public:
  Tableau(std::span<const double> table, int rows, int columns)
      : rows_(rows),
        columns_(columns),
        cells_(table.size() + rows + columns + 1),
        names_(rows + columns) {
    const auto [low, high] = std::minmax_element(table.begin(), table.end());
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        at(row, column) = 1 + (table[row * columns + column] - *low) / (*high - *low);
      }
      // Unequal bounds keep ties between rows, and so cycling, out of the ratio test.
      at(row, columns) = 1 + tolerance * (row + 1) / rows;
    }
    for (int column = 0; column < columns; ++column) at(rows, column) = -1;
    std::iota(names_.begin(), names_.end(), 0);
  }

  /// The column whose edge improves the objective most steeply, unless this vertex is optimal.
  std::optional<int> entering_column() {
    std::optional<int> best;
    double steepest = 0;
    for (int column = 0; column < columns_; ++column) {
      const double gain = -at(rows_, column);
      if (gain <= tolerance) continue;
      double length = 1;
      for (int row = 0; row < rows_; ++row) length += at(row, column) * at(row, column);
      if (gain * gain / length <= steepest) continue;
      steepest = gain * gain / length;
      best = column;
    }
    return best;
  }

  /// Harris's ratio test: of the rows that nearly bind first, the one with the largest pivot.
  int leaving_row(int column) {
    double step = std::numeric_limits<double>::infinity();
    for (int row = 0; row < rows_; ++row) {
      if (at(row, column) > 0) step = std::min(step, (value(row) + tolerance) / at(row, column));
    }
    int best = 0;
    double largest = 0;
    for (int row = 0; row < rows_; ++row) {
      if (at(row, column) <= largest || value(row) > step * at(row, column)) continue;
      largest = at(row, column);
      best = row;
    }
    return best;
  }

  /// Exchanges the row's variable with the column's.
  void pivot(int row, int column) {
    at(row, columns_) = value(row);
    const double divisor = std::exchange(at(row, column), 1);
    for (int j = 0; j <= columns_; ++j) at(row, j) /= divisor;
    for (int i = 0; i <= rows_; ++i) {
      if (i == row) continue;
      const double factor = std::exchange(at(i, column), 0);
      for (int j = 0; j <= columns_; ++j) at(i, j) -= factor * at(row, j);
    }
    std::swap(names_[row], names_[rows_ + column]);
  }

  /// The prices of the game's rows, scaled to sum to 1.
  std::vector<double> chances() {
    std::vector<double> prices(rows_);
    for (int column = 0; column < columns_; ++column) {
      const int name = names_[rows_ + column];
      if (name < rows_) prices[name] = std::max(at(rows_, column), 0.0);
    }
    const double total = std::accumulate(prices.begin(), prices.end(), 0.0);
    for (double& price : prices) price /= total;
    return prices;
  }

 private:
  double& at(int row, int column) { return cells_[row * (columns_ + 1) + column]; }
  double value(int row) { return std::max(at(row, columns_), 0.0); }

  int rows_;
  int columns_;
  std::vector<double> cells_;
  /// The variable of each row, then of each column. Those below `rows_` are the rows' slacks.
  std::vector<int> names_;
};

}  // namespace

std::vector<double> optimal_mixture(std::span<const double> table, int rows, int columns) {
  Tableau tableau(table, rows, columns);
  // A few pivots for each row are usual.
  for (int left = 1000 * (rows + 1); left > 0; --left) {
    const std::optional<int> column = tableau.entering_column();
    if (!column) return tableau.chances();
    tableau.pivot(tableau.leaving_row(*column), *column);
  }
  throw std::runtime_error("the simplex method found no maximin strategy");
}

}  // namespace minimax
