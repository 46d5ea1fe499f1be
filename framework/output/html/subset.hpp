#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "output/html/combinations.hpp"
#include "output/table.hpp"
#include "tally/interner.hpp"

namespace tourney::host {

/// JSON that can stand inside a script element, whatever its strings hold.
std::string script_json(const nlohmann::json& value);

/// The players that a page is about, the most prominent first.
struct ShownPlayers {
  std::vector<std::string> names;
  /// The ranked players that are not among them. One that no table ranks, such as a learner under
  /// `analyse`, is in neither list, and is shown last.
  Interner left_out;

  bool leaves_out(std::string_view name) {
    return left_out.number(name, left_out.texts().size()) != Interner::none;
  }
};

struct Subset {
  nlohmann::json json;
  /// Its length as text.
  std::size_t bytes;
};

/// As many rows of a table as fit in about `bytes` of JSON. It gives up the least prominent players
/// first, each with all its rows. With only two left, it thins the tournaments evenly.
Subset subset_of(const std::filesystem::path& folder, const TableSchema& schema, std::size_t bytes,
                 ShownPlayers& shown, Combinations& combinations);

}  // namespace tourney::host
