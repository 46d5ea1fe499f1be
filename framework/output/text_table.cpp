#include "output/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tourney::host {
namespace {

/// The columns that the text takes, from the padding that fmt gives it.
std::size_t width(const std::string& text) {
  return 2 * text.size() - fmt::formatted_size("{:{}}", text, text.size());
}

}  // namespace

TextTable::TextTable(std::vector<Column> columns) : columns_(std::move(columns)) {
  std::vector<std::string> titles;
  for (const Column& column : columns_) titles.push_back(column.title);
  add(std::move(titles));
}

void TextTable::add(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

void TextTable::print(std::FILE* out) const {
  std::vector<std::size_t> widths(columns_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], width(row[i]));
  }
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - width(row[i]), ' ');
      line += "  " + (columns_[i].align == Align::left ? row[i] + padding : padding + row[i]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    fmt::print(out, "{}\n", line);
  }
}

std::string rounded(double value, double scale) {
  if (std::isnan(value)) return "";
  const int magnitude = scale > 0 ? static_cast<int>(std::floor(std::log10(scale))) : 0;
  if (magnitude < -4) return fmt::format("{:.3e}", value + 0.0);
  const std::string text = fmt::format("{:.{}f}", value, std::max(0, 3 - magnitude));
  return text.find_first_not_of("-0.") == std::string::npos && text[0] == '-' ? text.substr(1)
                                                                              : text;
}

std::string plus_minus(double half_width, double scale) {
  if (std::isnan(half_width)) return "?";
  std::string text = rounded(half_width, scale);
  if (half_width > 0 && text.find_first_not_of("0.") == std::string::npos) text.back() = '1';
  return "±" + text;
}

double shared_scale(const std::vector<double>& scales) {
  double largest = 0;
  for (const double scale : scales) largest = std::max(largest, scale);
  double smallest = largest;
  for (const double scale : scales) smallest = scale > 0 ? std::min(smallest, scale) : smallest;
  return std::max(smallest, largest / 1000);
}

std::string rank_range(std::size_t best, std::size_t worst) {
  return best == worst ? "" : fmt::format("({}–{})", best, worst);
}

}  // namespace tourney::host
