#include "minimax/nash.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <tourney/learning.hpp>
#include <utility>

#include "minimax/maximin.hpp"
#include "minimax/tableau.hpp"

namespace minimax {
namespace {

using tourney::learning::max_over;
using tourney::learning::tie_tolerance;
using Policies = std::array<std::vector<double>, 2>;

struct Bimatrix {
  std::span<const double> row_payoffs;
  std::span<const double> column_payoffs;
  int rows;
  int columns;
};

std::optional<Policies> best_pure(const Bimatrix& game) {
  const int columns = game.columns;
  std::vector<double> best_in_column(columns);
  for (int column = 0; column < columns; ++column) {
    best_in_column[column] =
        max_over(game.rows, [&](int row) { return game.row_payoffs[row * columns + column]; });
  }
  const auto sum = [&](int cell) { return game.row_payoffs[cell] + game.column_payoffs[cell]; };
  std::optional<int> best;
  for (int row = 0; row < game.rows; ++row) {
    const double best_in_row =
        max_over(columns, [&](int column) { return game.column_payoffs[row * columns + column]; });
    for (int column = 0; column < columns; ++column) {
      const int cell = row * columns + column;
      const bool stable = game.row_payoffs[cell] + tie_tolerance >= best_in_column[column] &&
                          game.column_payoffs[cell] + tie_tolerance >= best_in_row;
      if (stable && (!best || sum(cell) > sum(*best) + tie_tolerance)) best = cell;
    }
  }
  if (!best) return std::nullopt;
  Policies policies{std::vector<double>(game.rows), std::vector<double>(columns)};
  policies[0][*best / columns] = 1;
  policies[1][*best % columns] = 1;
  return policies;
}

/// Labels number the rows, then the columns. From the origin of both players' polytopes it drops
/// one label, and pivots in each by turns until that label returns. It gives up on a path that
/// ties have closed into a loop.
std::optional<Policies> lemke_howson(const Bimatrix& game, int dropped) {
  const int labels = game.rows + game.columns;
  // A tableau numbers its slacks first, so the row player's has the labels rotated.
  std::array tableaus{Tableau(transposed(game.column_payoffs, game.rows), game.columns, game.rows),
                      Tableau(game.row_payoffs, game.rows, game.columns)};
  int player = dropped < game.rows ? 0 : 1;
  int label = dropped;
  for (int left = 100 * labels; left > 0; --left, player = 1 - player) {
    Tableau& tableau = tableaus[player];
    const int rotation = player == 0 ? game.columns : 0;
    const int column = tableau.column_of((label + rotation) % labels);
    label = (tableau.pivot(tableau.leaving_row(column), column) + labels - rotation) % labels;
    if (label == dropped)
      return Policies{tableaus[0].column_chances(), tableaus[1].column_chances()};
  }
  return std::nullopt;
}

Policies policies_of(const Bimatrix& game) {
  if (auto pure = best_pure(game)) return std::move(*pure);
  for (int label = 0; label < game.rows + game.columns; ++label) {
    auto mixed = lemke_howson(game, label);
    // A path that came back to the origin has chances of 0 / 0.
    if (mixed && (*mixed)[0][0] >= 0 && (*mixed)[1][0] >= 0) return std::move(*mixed);
  }
  throw std::runtime_error("the Lemke-Howson algorithm found no equilibrium");
}

}  // namespace

std::vector<double> transposed(std::span<const double> table, int rows) {
  const std::size_t columns = table.size() / rows;
  std::vector<double> result(table.size());
  for (std::size_t cell = 0; cell < table.size(); ++cell) {
    result[cell % columns * rows + cell / columns] = table[cell];
  }
  return result;
}

Equilibrium equilibrium(std::span<const double> row_payoffs, std::span<const double> column_payoffs,
                        int rows) {
  const int columns = static_cast<int>(row_payoffs.size()) / rows;
  Equilibrium found{policies_of({row_payoffs, column_payoffs, rows, columns}), {}};
  for (int column = 0; column < columns; ++column) {
    const double chance = found.policies[1][column];
    found.values[0] += chance * against(found.policies[0], row_payoffs, column);
    found.values[1] += chance * against(found.policies[0], column_payoffs, column);
  }
  return found;
}

Equilibrium equilibrium_from(int seat, std::span<const double> own_payoffs,
                             std::span<const double> other_payoffs, int rows) {
  if (seat == 0) return equilibrium(own_payoffs, other_payoffs, rows);
  Equilibrium found = equilibrium(transposed(other_payoffs, rows), transposed(own_payoffs, rows),
                                  static_cast<int>(own_payoffs.size()) / rows);
  std::swap(found.policies[0], found.policies[1]);
  std::swap(found.values[0], found.values[1]);
  return found;
}

}  // namespace minimax
