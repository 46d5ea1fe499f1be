#pragma once

#include <vector>

namespace tourney::host {

/// [row][column]
using FigureMatrix = std::vector<std::vector<double>>;

/// The mixture of columns that holds the best row to the least figure. Where several do so, it is
/// the one of greatest entropy, which is unique. Figures that differ by less than about a ten
/// millionth of their range count as equal.
std::vector<double> hardest_mixture(const FigureMatrix& figures);

}  // namespace tourney::host
