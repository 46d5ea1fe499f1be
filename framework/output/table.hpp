#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/spec.hpp"
#include "output/csv_writer.hpp"

/// A result table is declared once, by a function that names each column beside its value:
///
///     const Table<Share> shares_table("shares.csv", [](Cells& cells, const Share& row) {
///       cells.player("player", row.name);
///       cells.number("share", row.share);
///     });
///
/// Called on a row, it gives the row's cells. Called on a default row, it gives the columns, which
/// the CSV header, the page and pandas read.
namespace tourney::host {

/// The page keeps a row only if it shows all the players that the row names.
enum class ColumnType { number, text, player };

/// The page has limited room, so it leaves out the columns that no chart needs.
enum ColumnUse { csv_and_page, csv_only };

struct Column {
  std::string name;
  ColumnType type = ColumnType::number;
  ColumnUse use = csv_and_page;
};

/// The columns that only some specs have.
struct OptionalColumns {
  bool seat = true;
  bool pool = true;
  bool aggregate = true;
  bool ratings = true;
  bool episodes = true;
  bool until_stable = true;
  bool rotation = true;
  bool states = true;
  bool shocks = true;
  /// Whether a player may see other than the moves.
  bool seen = true;
};
OptionalColumns optional_columns(const Spec& spec);

/// Takes the columns of one row, and keeps either their values or their declarations.
class Cells {
 public:
  struct Name {
    Name(const char* first, const char* rest = "") : stem(first), suffix(rest) {}
    const char* stem;
    const char* suffix;
  };

  /// Appends each value to `line`, with a comma after it.
  explicit Cells(std::string& line, OptionalColumns optional = {}) : with(optional), line_(&line) {}
  Cells(std::vector<Column>& columns, OptionalColumns optional)
      : with(optional), columns_(&columns) {}

  /// NaN and `std::nullopt` give an empty cell.
  void number(Name name, std::optional<double> value, ColumnUse use = csv_and_page) {
    add(name, ColumnType::number, use, csv_number_cell(value.value_or(NAN)));
  }
  void integer(Name name, std::optional<std::uint64_t> value, ColumnUse use = csv_and_page) {
    add(name, ColumnType::number, use, value ? std::to_string(*value) : "");
  }
  void text(Name name, std::string_view value, ColumnUse use = csv_and_page) {
    add(name, ColumnType::text, use, csv_cell(value));
  }
  void player(Name name, std::string_view value) {
    add(name, ColumnType::player, csv_and_page, csv_cell(value));
  }
  /// Takes a cell that is already valid CSV.
  void add(Name name, ColumnType type, ColumnUse use, std::string_view cell) {
    if (line_ == nullptr) return declare(name, type, use);
    line_->append(cell).push_back(',');
  }

  const OptionalColumns with;

 private:
  void declare(Name name, ColumnType type, ColumnUse use);

  std::string* line_ = nullptr;
  std::vector<Column>* columns_ = nullptr;
};

/// The leading columns that many tables share: `player`, then `opponent` for a side of a pairing,
/// then `seat` in an asymmetric game.
enum class RowKey { none, player, side };

/// Those cells. The names must have been through `csv_cell`, so that a large field can escape each
/// name once.
void add_key(Cells& cells, RowKey key, std::string_view player, std::string_view opponent,
             std::size_t seat);

struct SortOrder {
  std::string column;
  bool descending = false;
};

/// What the page holds of a table.
struct PagePlan {
  /// The table's share of the page's room for rows, relative to the others. 0 leaves it out.
  std::size_t weight = 2;
  /// For a table with a row for each player: the orders whose top players the page shows, and at
  /// most three columns of which it keeps histograms.
  std::vector<SortOrder> orders{};
  std::vector<std::string> histograms{};
};

/// A table, apart from the type of its rows.
struct TableSchema {
  std::string file;
  RowKey key;
  PagePlan page;
  std::function<void(Cells&)> declare;

  /// Those after the swept keys.
  [[nodiscard]] std::vector<Column> columns(OptionalColumns with = {}) const;
};
using TableSchemas = std::vector<const TableSchema*>;

template <class Row>
struct Table : TableSchema {
  using Describe = void (*)(Cells&, const Row&);

  Table(std::string name, Describe function, RowKey row_key = RowKey::none, PagePlan plan = {})
      : TableSchema{std::move(name), row_key, std::move(plan),
                    [function](Cells& cells) { function(cells, Row{}); }},
        describe(function) {}

  /// The row's cells after its key, for `CsvWriter::row`.
  [[nodiscard]] std::string cells(const Row& row, OptionalColumns with = {}) const {
    std::string line;
    append(line, row, with);
    return line;
  }
  void append(std::string& line, const Row& row, OptionalColumns with = {}) const {
    Cells out(line, with);
    describe(out, row);
  }

  Describe describe;
};

/// Writes a table's file in a folder, with the header that the spec calls for.
class TableWriter : public CsvWriter {
 public:
  TableWriter(const std::filesystem::path& folder, const Spec& spec, const TableSchema& table);
};

}  // namespace tourney::host
