#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "model/text/printable.hpp"

namespace tourney::host {

/// Aligned columns for a terminal.
class TextTable {
 public:
  enum class Align { left, right };
  struct Column {
    std::string title;
    Align align = Align::right;
  };

  explicit TextTable(std::vector<Column> columns);
  /// One cell for each column.
  void add(std::vector<std::string> cells);
  void print(std::FILE* out) const;

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
};

/// A figure with about four significant digits at `scale`, the size of the largest in its column.
/// NaN gives an empty text.
std::string rounded(double value, double scale);
/// Such as "±0.012", or "?" for NaN. Only 0 is shown as zero.
std::string plus_minus(double half_width, double scale);
/// One scale for a column whose rows have these: the smallest, within a thousandth of the largest.
double shared_scale(const std::vector<double>& scales);

/// What follows a rank that the data cannot settle, such as "(1–3)". Empty for a settled one.
std::string rank_range(std::size_t best, std::size_t worst);

}  // namespace tourney::host
