#pragma once

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace minimax {

/// The least gain that counts, and how far a step may overrun a constraint for a larger pivot.
inline constexpr double tolerance = 1e-9;

/// A vertex of A y <= 1, y >= 0, where A is a table, not all equal, scaled to lie between 1 and 2.
/// It starts at y = 0. The rows' slacks are numbered from 0, and the variables of y after them.
///
/// There is a row for each basic variable and a column for each other one. The last row is the
/// objective, and the last column holds the values.
class Tableau {
 public:
  Tableau(std::span<const double> table, int rows, int columns)
      : rows_(rows),
        columns_(columns),
        cells_(table.size() + rows + columns + 1),
        variables_(rows + columns) {
    const auto [low, high] = std::minmax_element(table.begin(), table.end());
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        at(row, column) = 1 + (table[row * columns + column] - *low) / (*high - *low);
      }
      // Unequal bounds keep ties between rows, and so cycling, out of the ratio test.
      at(row, columns) = 1 + tolerance * (row + 1) / rows;
    }
    for (int column = 0; column < columns; ++column) at(rows, column) = -1;
    std::iota(variables_.begin(), variables_.end(), 0);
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

  /// The column of a variable that is not basic.
  [[nodiscard]] int column_of(int variable) const {
    const auto columns = variables_.begin() + rows_;
    return static_cast<int>(std::find(columns, variables_.end(), variable) - columns);
  }

  /// Exchanges the row's variable with the column's, and returns the one that left the basis.
  int pivot(int row, int column) {
    at(row, columns_) = value(row);
    const double divisor = std::exchange(at(row, column), 1);
    for (int j = 0; j <= columns_; ++j) at(row, j) /= divisor;
    for (int i = 0; i <= rows_; ++i) {
      if (i == row) continue;
      const double factor = std::exchange(at(i, column), 0);
      for (int j = 0; j <= columns_; ++j) at(i, j) -= factor * at(row, j);
    }
    std::swap(variables_[row], variables_[rows_ + column]);
    return variables_[rows_ + column];
  }

  /// The prices of the game's rows, scaled to sum to 1.
  std::vector<double> row_chances() {
    std::vector<double> prices(rows_);
    for (int column = 0; column < columns_; ++column) {
      const int variable = variables_[rows_ + column];
      if (variable < rows_) prices[variable] = std::max(at(rows_, column), 0.0);
    }
    return normalised(std::move(prices));
  }

  /// The vertex y, scaled to sum to 1.
  std::vector<double> column_chances() {
    std::vector<double> y(columns_);
    for (int row = 0; row < rows_; ++row) {
      if (variables_[row] >= rows_) y[variables_[row] - rows_] = value(row);
    }
    return normalised(std::move(y));
  }

 private:
  static std::vector<double> normalised(std::vector<double> weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= total;
    return weights;
  }
  double& at(int row, int column) { return cells_[row * (columns_ + 1) + column]; }
  double value(int row) { return std::max(at(row, columns_), 0.0); }

  int rows_;
  int columns_;
  std::vector<double> cells_;
  /// The variable of each row, then of each column.
  std::vector<int> variables_;
};

}  // namespace minimax
