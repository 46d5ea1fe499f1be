#include "output/html/subset.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>

#include "model/suite.hpp"
#include "output/csv_writer.hpp"
#include "tally/interner.hpp"

namespace tourney::host {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_combinations = 5'000;
constexpr std::size_t most_names = 2'000;

struct ChosenColumn {
  std::size_t index;
  ColumnType type;
};

/// Players come first, so that a row can be passed over before its figures are read.
std::vector<ChosenColumn> choose(const CsvReader& table, std::size_t first,
                                 const std::vector<Column>& declared) {
  std::vector<ChosenColumn> chosen;
  for (std::size_t index = first; index < table.columns().size(); ++index) {
    const auto found = std::find_if(declared.begin(), declared.end(), [&](const Column& column) {
      return column.name == table.columns()[index];
    });
    const Column column = found != declared.end() ? *found : Column{};
    if (column.use == csv_and_page) chosen.push_back({index, column.type});
  }
  std::stable_partition(chosen.begin(), chosen.end(), [](const ChosenColumn& column) {
    return column.type == ColumnType::player;
  });
  return chosen;
}

/// Six digits are plenty for a chart, but large numbers keep theirs: they may be counts.
Json value_of(std::string_view cell, ColumnType type) {
  if (cell.empty()) return nullptr;
  const std::optional<double> number = type == ColumnType::number ? csv_number(cell) : std::nullopt;
  if (!number) return cell;
  double value = *number;
  if (std::abs(value) < 1000) {
    std::array<char, 32> text{};
    const char* end =
        std::to_chars(text.begin(), text.end(), value, std::chars_format::general, 6).ptr;
    std::from_chars(text.data(), end, value);
  }
  const bool whole = std::abs(value) < 1e15 && value == std::trunc(value);
  return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

/// Rows, each filed under the less prominent of its players. When they outgrow their room, the
/// last player's rows are dropped.
class RowsByPlayer {
 public:
  RowsByPlayer(std::size_t bytes, std::size_t players) : room_(bytes), limit_(players) {}

  /// The players whose rows are still kept are those numbered below this.
  [[nodiscard]] std::size_t limit() const { return limit_; }
  /// The first two players are never dropped, so their rows are cut short instead.
  [[nodiscard]] bool full() const { return used_ > room_; }

  void add(std::size_t player, Json row) {
    if (groups_.size() <= player) groups_.resize(player + 1);
    const std::size_t bytes = script_json(row).size() + 1;
    groups_[player].rows.push_back(std::move(row));
    groups_[player].bytes += bytes;
    used_ += bytes;
    while (full() && groups_.size() > 2) {
      used_ -= groups_.back().bytes;
      groups_.pop_back();
      limit_ = groups_.size();
    }
  }

  /// Moves the rows into the subset.
  void move_to(Subset& subset) {
    Json& rows = subset.json["rows"] = Json::array();
    for (Group& group : groups_) {
      for (Json& row : group.rows) rows.push_back(std::move(row));
    }
    subset.bytes += used_;
  }

 private:
  struct Group {
    std::vector<Json> rows;
    std::size_t bytes = 0;
  };

  std::size_t room_;
  std::size_t limit_;
  std::size_t used_ = 0;
  std::vector<Group> groups_;
};

/// Adds the table's present row, unless it names a player who is not shown.
void add_row(CsvReader& table, const std::vector<ChosenColumn>& columns, std::size_t combination,
             Interner& names, RowsByPlayer& rows) {
  Json::array_t row;
  std::size_t least_prominent = 0;
  for (const ChosenColumn& column : columns) {
    const std::string_view cell = table.cell(column.index);
    if (column.type != ColumnType::player) {
      row.push_back(value_of(cell, column.type));
      continue;
    }
    const std::size_t player = names.number(cell, rows.limit());
    if (player == Interner::none) return;
    least_prominent = std::max(least_prominent, player);
    row.emplace_back(player);
  }
  table.cell(table.columns().size() - 1);  // Refuses a row that is too short.
  row.emplace(row.begin(), combination);
  rows.add(least_prominent, std::move(row));
}

}  // namespace

std::string script_json(const Json& value) {
  std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  boost::algorithm::replace_all(text, "<", "\\u003c");
  return text;
}

std::size_t Combinations::start(const CsvReader& table) {
  const std::vector<std::string>& columns = table.columns();
  const bool pooled =
      has_suite(keys_) && std::count(columns.begin(), columns.end(), suite_key) == 0;
  in_table_ = keys_.size() - (pooled ? 1 : 0);
  last_.reset();
  if (columns.size() <= in_table_ ||
      !std::equal(columns.begin(), columns.begin() + static_cast<std::ptrdiff_t>(in_table_),
                  keys_.begin())) {
    table.refuse("its first columns are not the manifest's swept keys");
  }
  return in_table_;
}

std::optional<std::size_t> Combinations::of(CsvReader& table) {
  bool same = last_.has_value();
  for (std::size_t key = 0; same && key < in_table_; ++key) {
    same = table.cell(key) == values_[*last_][key];
  }
  if (same) return last_;
  std::vector<std::string> values(keys_.size());
  for (std::size_t key = 0; key < in_table_; ++key) values[key] = table.cell(key);
  if (const auto known = numbers_.find(values); known != numbers_.end()) {
    return last_ = known->second;
  }
  if (values_.size() == most_combinations) return last_ = std::nullopt;
  last_ = numbers_[values] = values_.size();
  values_.push_back(std::move(values));
  return last_;
}

Subset subset_of(const std::filesystem::path& folder, const TableSchema& schema, std::size_t bytes,
                 const ShownPlayers& shown, Combinations& combinations) {
  CsvReader table(folder / schema.file);
  const std::vector<ChosenColumn> chosen =
      choose(table, combinations.start(table), schema.columns());
  Interner names;
  for (const std::string& name : shown.names) names.number(name);
  RowsByPlayer rows(bytes, shown.partial ? shown.names.size() : most_names);
  std::size_t total = 0;
  for (; table.next(); ++total) {
    if (rows.full()) continue;
    if (const auto combination = combinations.of(table)) {
      add_row(table, chosen, *combination, names, rows);
    }
  }

  Json titles = Json::array();
  std::size_t player_columns = 0;
  for (const ChosenColumn& column : chosen) {
    titles.push_back(table.columns()[column.index]);
    player_columns += column.type == ColumnType::player ? 1 : 0;
  }
  std::vector<std::string> kept(names.texts().begin(), names.texts().end());
  kept.resize(std::min(kept.size(), rows.limit()));
  Subset subset{
      {{"columns", titles}, {"playerColumns", player_columns}, {"names", kept}, {"total", total}},
      0};
  subset.bytes = script_json(subset.json).size();
  rows.move_to(subset);
  return subset;
}

}  // namespace tourney::host
