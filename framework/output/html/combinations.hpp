#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "output/csv_reader.hpp"
#include "output/table.hpp"

namespace tourney::host {

/// Numbers the combinations of a sweep that a page holds, alike for all tables of a folder.
class Combinations {
 public:
  /// Where the sweep is too long for a page, it keeps evenly spaced values of its longest keys, and
  /// every combination of those.
  Combinations(std::vector<std::string> keys, const std::filesystem::path& folder,
               const TableSchemas& tables);

  /// Refuses a table that does not start with the swept keys, and returns how many it has. One that
  /// pools a suite lacks the last, and its rows get an empty value for it.
  std::size_t start(const CsvReader& table);
  /// The present row's combination. None for those that the page leaves out.
  std::optional<std::size_t> of(CsvReader& table);
  /// The `values` of each by number, its `places` in the whole sweep, and how many values of each
  /// key are `dropped`.
  [[nodiscard]] nlohmann::json json() const;

 private:
  using Values = std::vector<std::string>;

  /// Reads the present row's swept values into `last_`, and returns whether they changed.
  bool read(CsvReader& table);
  void thin(std::size_t most);

  std::vector<std::string> keys_;
  /// How many of them the present table has.
  std::size_t in_table_ = 0;
  /// Every combination met so far, with its place in the order of meeting.
  std::map<Values, std::size_t> places_;
  /// For each key, the values that the page leaves out.
  std::vector<std::set<std::string>> dropped_;
  std::vector<Values> values_;
  std::map<Values, std::size_t> numbers_;
  Values last_;
  bool at_start_ = true;
  std::optional<std::size_t> last_number_;
};

}  // namespace tourney::host
