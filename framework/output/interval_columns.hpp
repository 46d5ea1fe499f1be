#pragma once

#include <cmath>
#include <string>

#include "output/table.hpp"
#include "output/text_table.hpp"
#include "tally/interval.hpp"

namespace tourney::host {

/// The columns NAME, NAME_se and NAME_ci95.
inline void add_interval(Cells& cells, const char* name, const Interval& figure) {
  cells.number(name, figure.mean);
  cells.number({name, "_se"}, figure.se, csv_only);
  cells.number({name, "_ci95"}, figure.ci95);
}

/// For a terminal, such as "2.250 ±0.012". It is empty if there is no mean.
inline std::string with_error(const Interval& figure, double scale) {
  if (std::isnan(figure.mean)) return "";
  return rounded(figure.mean, scale) + " " + plus_minus(figure.ci95, scale);
}

}  // namespace tourney::host
