#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "output/output_file.hpp"

namespace tourney::host {

/// Text as one CSV cell: quoted as in RFC 4180, and with an apostrophe in front if it starts with
/// one or a spreadsheet would take it for a formula. A reader drops one leading apostrophe.
std::string csv_cell(std::string_view text);

/// To 12 significant digits. NaN appends nothing. Only one thread may write numbers.
void append_number(std::string& cells, double value);

/// The value of a cell that holds one finite number and nothing else.
std::optional<double> csv_number(std::string_view text);

/// Streams a result table to a file that appears on `commit`.
///
///     CsvWriter csv(folder / "fixation.csv", spec.sweep_keys, {"player", "fixation"});
///     csv.row(tournament.sweep_values).text(name).number(chance);
///     csv.commit();
class CsvWriter {
 public:
  CsvWriter(const std::filesystem::path& file, const std::vector<std::string>& sweep_keys,
            const std::vector<std::string>& columns);

  /// Starts a row with its cells for the swept keys.
  CsvWriter& row(const std::vector<std::string>& sweep_values);
  CsvWriter& text(std::string_view value) { return cells(csv_cell(value)); }
  /// Finished cells, joined by commas: for those that many rows repeat.
  CsvWriter& cells(std::string_view joined) {
    if (!std::exchange(row_is_empty_, false)) file_.write(",");
    file_.write(joined);
    return *this;
  }
  CsvWriter& number(double value);
  CsvWriter& number(std::optional<double> value);
  CsvWriter& integer(std::uint64_t value);
  void commit();

 private:
  OutputFile file_;
  bool row_is_empty_ = true;
};

}  // namespace tourney::host
