#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "output/csv_reader.hpp"
#include "tally/interner.hpp"

namespace tourney::host {

/// Numbers the combinations of a sweep, alike for all tables of a folder.
class Combinations {
 public:
  explicit Combinations(std::vector<std::string> keys) : keys_(std::move(keys)) {}

  [[nodiscard]] std::size_t keys() const { return keys_.size(); }
  /// Refuses a table that does not start with the swept keys.
  void check(const CsvReader& table) const;
  /// The present row's combination. None for those past the most that a page holds.
  std::optional<std::size_t> of(CsvReader& table);
  [[nodiscard]] std::string json() const;

 private:
  std::vector<std::string> keys_;
  Interner known_;
  std::vector<std::string> last_values_;
  std::optional<std::size_t> last_;
};

/// The players that a page is about, the most prominent first.
struct ShownPlayers {
  std::vector<std::string> names;
  /// Whether there are others, whose rows are left out.
  bool closed = false;
};

/// As many rows of a table as fit in about `bytes` of JSON. It gives up the least prominent players
/// first, each with all its rows. No `columns` means all.
std::string excerpt(const std::filesystem::path& file, const std::vector<std::string>& columns,
                    std::size_t bytes, const ShownPlayers& cast, Combinations& combinations);

}  // namespace tourney::host
