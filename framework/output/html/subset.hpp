#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "output/html/combinations.hpp"
#include "output/table.hpp"

namespace tourney::host {

/// JSON that can stand inside a script element, whatever its strings hold.
std::string script_json(const nlohmann::json& value);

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
/// first, each with all its rows. With only two left, it thins the tournaments evenly.
Subset subset_of(const std::filesystem::path& folder, const TableSchema& schema, std::size_t bytes,
                 const ShownPlayers& shown, Combinations& combinations);

}  // namespace tourney::host
