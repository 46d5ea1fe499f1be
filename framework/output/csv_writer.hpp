#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "output/output_file.hpp"

namespace tourney::host {

/// Text as one CSV cell: quoted as in RFC 4180, and with an apostrophe in front if it starts with
/// one or a spreadsheet would take it for a formula. A reader drops one leading apostrophe.
std::string csv_cell(std::string_view text);

/// To 12 significant digits, or empty for NaN. Valid until the next call, and for one thread only.
std::string_view csv_number_cell(double value);

/// The value of a cell that holds one finite number and nothing else.
std::optional<double> csv_number(std::string_view text);

/// Streams rows to a file that appears on `commit`.
class CsvWriter {
 public:
  CsvWriter(const std::filesystem::path& file, const std::vector<std::string>& header);

  /// Sets the leading cells of the rows that follow.
  void start(const std::vector<std::string>& sweep_values);
  /// Takes finished cells, each with a comma after it, as `Cells` makes them. `cells` is not empty.
  void row(std::string_view cells) { row("", cells); }
  void row(std::string_view key, std::string_view cells);
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
  std::string sweep_cells_;
};

}  // namespace tourney::host
