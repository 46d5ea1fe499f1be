#include "output/html/subset.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>

#include "output/csv_writer.hpp"
#include "tally/interner.hpp"

namespace tourney::host {
namespace {

using Json = nlohmann::json;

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
/// last player's rows are dropped, and with two players left, those of every other tournament.
class RowsByPlayer {
 public:
  explicit RowsByPlayer(std::size_t bytes) : room_(bytes) {}

  /// The players whose rows are still kept are those numbered below this.
  [[nodiscard]] std::size_t limit() const { return limit_; }
  /// Whether the rows of a tournament are still kept.
  [[nodiscard]] bool keeps(std::size_t combination) const { return combination % stride_ == 0; }
  /// The first two players of the first tournament are never dropped, so their rows are cut short.
  [[nodiscard]] bool full() const { return used_ > room_; }

  void add(std::size_t player, Json row) {
    if (groups_.size() <= player) groups_.resize(player + 1);
    const std::size_t bytes = bytes_of(row);
    last_combination_ = std::max(last_combination_, combination_of(row));
    groups_[player].rows.push_back(std::move(row));
    groups_[player].bytes += bytes;
    used_ += bytes;
    while (full() && groups_.size() > 2) {
      used_ -= groups_.back().bytes;
      groups_.pop_back();
      limit_ = groups_.size();
    }
    while (full() && stride_ <= last_combination_) drop_every_other();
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

  static std::size_t bytes_of(const Json& row) { return script_json(row).size() + 1; }
  static std::size_t combination_of(const Json& row) { return row.front().get<std::size_t>(); }

  void drop_every_other() {
    stride_ *= 2;
    for (Group& group : groups_) {
      std::erase_if(group.rows, [&](const Json& row) {
        if (keeps(combination_of(row))) return false;
        const std::size_t bytes = bytes_of(row);
        group.bytes -= bytes;
        used_ -= bytes;
        return true;
      });
    }
  }

  std::size_t room_;
  std::size_t limit_ = most_names;
  std::size_t stride_ = 1;
  std::size_t last_combination_ = 0;
  std::size_t used_ = 0;
  std::vector<Group> groups_;
};

/// Adds the table's present row, unless it names a player who is not shown.
void add_row(CsvReader& table, const std::vector<ChosenColumn>& columns, std::size_t combination,
             ShownPlayers& shown, Interner& names, RowsByPlayer& rows) {
  Json::array_t row;
  std::size_t least_prominent = 0;
  for (const ChosenColumn& column : columns) {
    const std::string_view cell = table.cell(column.index);
    if (column.type != ColumnType::player) {
      row.push_back(value_of(cell, column.type));
      continue;
    }
    if (shown.leaves_out(cell)) return;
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

Subset subset_of(const std::filesystem::path& folder, const TableSchema& schema, std::size_t bytes,
                 ShownPlayers& shown, Combinations& combinations) {
  CsvReader table(folder / schema.file);
  const std::vector<ChosenColumn> chosen =
      choose(table, combinations.start(table), schema.columns());
  Interner names;
  for (const std::string& name : shown.names) names.number(name);
  RowsByPlayer rows(bytes);
  std::size_t total = 0;
  for (; table.next(); ++total) {
    if (rows.full()) continue;
    if (const auto combination = combinations.of(table); combination && rows.keeps(*combination)) {
      add_row(table, chosen, *combination, shown, names, rows);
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
