#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "output/csv_reader.hpp"
#include "output/table.hpp"

namespace tourney::host {

/// JSON that can stand inside a script element, whatever its strings hold.
std::string script_json(const nlohmann::json& value);

/// Numbers the combinations of a sweep, alike for all tables of a folder.
class Combinations {
 public:
  explicit Combinations(std::vector<std::string> keys) : keys_(std::move(keys)) {}

  /// Refuses a table that does not start with the swept keys, and returns how many it has. One that
  /// pools a suite lacks the last, and its rows get an empty value for it.
  std::size_t start(const CsvReader& table);
  /// The present row's combination. None for those past the most that a page holds.
  std::optional<std::size_t> of(CsvReader& table);
  /// The swept values of each, by number.
  [[nodiscard]] const std::vector<std::vector<std::string>>& values() const { return values_; }

 private:
  std::vector<std::string> keys_;
  /// How many of them the present table has.
  std::size_t in_table_ = 0;
  std::vector<std::vector<std::string>> values_;
  std::map<std::vector<std::string>, std::size_t> numbers_;
  std::optional<std::size_t> last_;
};

/// The players that a page is about, the most prominent first.
struct ShownPlayers {
  std::vector<std::string> names;
  /// Whether there are others, whose rows are left out.
  bool partial = false;
};

struct Subset {
  nlohmann::json json;
  /// Its length as text.
  std::size_t bytes;
};

/// As many rows of a table as fit in about `bytes` of JSON. It gives up the least prominent players
/// first, each with all its rows.
Subset subset_of(const std::filesystem::path& folder, const TableSchema& schema, std::size_t bytes,
                 const ShownPlayers& shown, Combinations& combinations);

}  // namespace tourney::host
