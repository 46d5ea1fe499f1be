#include "output/csv_writer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace tourney::host {
namespace {

constexpr std::size_t longest_number = 23;
constexpr int digits = 12;

/// As %.12g, in 16 ns where std::to_chars takes 49; a table can have tens of millions of figures.
/// It rounds about one figure in 30,000 the other way, so replacing it would change results' bytes.
char* format(char* out, double value) {
  static constexpr std::array<double, 16> tens = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const double size = std::abs(value);
  if (size == 0) {
    *out = '0';
    return out + 1;
  }
  if (size < 1e-4 || size >= 1e11) {
    return std::to_chars(out, out + longest_number, value, std::chars_format::general, digits).ptr;
  }
  if (value < 0) *out++ = '-';
  int decimals = digits - 1;
  while (size * tens[decimals] >= tens[digits]) --decimals;
  while (decimals < 15 && size * tens[decimals] < tens[digits - 1]) ++decimals;
  auto scaled = static_cast<std::uint64_t>(size * tens[decimals] * 2 + 1) / 2;
  const auto drop_zeros = [&](int count, std::uint64_t ten) {
    if (decimals >= count && scaled % ten == 0) {
      scaled /= ten;
      decimals -= count;
    }
  };
  drop_zeros(8, 100'000'000);
  drop_zeros(4, 10'000);
  drop_zeros(2, 100);
  drop_zeros(1, 10);
  if (decimals == 0) return std::to_chars(out, out + longest_number, scaled).ptr;

  // A leading 1 keeps the fraction's zeros, and its place then takes the point.
  const auto unit = static_cast<std::uint64_t>(tens[decimals]);
  const auto whole = static_cast<std::uint64_t>(size);
  char* point = std::to_chars(out, out + digits, whole).ptr;
  char* end = std::to_chars(point, point + digits + 4, scaled - whole * unit + unit).ptr;
  *point = '.';
  return end;
}

}  // namespace

// Tables are longest where repetitions are few, and then the same fractions come again and again,
// so recent ones are cached.
std::string_view csv_number_cell(double value) {
  struct Formatted {
    double value;
    std::uint8_t size;
    std::array<char, longest_number> text;
  };
  static std::array<Formatted, 4096> recent{};
  if (std::isnan(value)) return "";
  Formatted& known = recent[std::bit_cast<std::uint64_t>(value) * 0x9E3779B97F4A7C15U >> 52U];
  if (known.value != value || known.size == 0) {
    std::array<char, 2 * longest_number> text{};
    known.value = value;
    known.size = format(text.data(), value) - text.data();
    std::copy_n(text.begin(), longest_number, known.text.begin());
  }
  return {known.text.data(), known.size};
}

std::string csv_cell(std::string_view text) {
  const auto special = [](char c) {
    return c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t';
  };
  const bool quoted = std::any_of(text.begin(), text.end(), special);
  std::string cell = quoted ? "\"" : "";
  if (text.substr(0, 1).find_first_of("=+-@'\t\r") == 0) cell += '\'';
  if (!quoted) return cell.append(text);
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell += '"';
}

std::optional<double> csv_number(std::string_view text) {
  double value = NAN;
  const char* end = text.data() + text.size();
  const bool whole = std::from_chars(text.data(), end, value).ptr == end;
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

CsvWriter::CsvWriter(const std::filesystem::path& file, const std::vector<std::string>& header)
    : file_(file) {
  std::string cells;
  for (const std::string& name : header) cells += csv_cell(name) + ',';
  row(cells);
}

void CsvWriter::start(const std::vector<std::string>& sweep_values) {
  sweep_cells_.clear();
  for (const std::string& value : sweep_values) {
    // A negative number is no formula, and must stay a number.
    sweep_cells_ += (value.starts_with('-') && csv_number(value) ? value : csv_cell(value)) + ',';
  }
}

void CsvWriter::row(std::string_view key, std::string_view cells) {
  file_.write(sweep_cells_);
  file_.write(key);
  cells.remove_suffix(1);
  file_.write(cells);
  file_.write("\n");
}

}  // namespace tourney::host
