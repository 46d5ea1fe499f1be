#include "output/table.hpp"

#include <algorithm>

#include "model/seats.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

std::vector<std::string> header_of(const TableSchema& table, const Spec& spec) {
  std::vector<std::string> header = spec.sweep_keys;
  for (const Column& column : table.columns(optional_columns(spec))) {
    // No two columns may share a name, and a swept key keeps its own.
    const bool taken = std::count(header.begin(), header.end(), column.name) > 0;
    header.push_back(taken ? column.name + "_played" : column.name);
  }
  return header;
}

}  // namespace

OptionalColumns optional_columns(const Spec& spec) {
  const auto any = [&](const auto& holds) {
    return std::any_of(spec.tournaments.begin(), spec.tournaments.end(), holds);
  };
  const auto rotates = [](const Tournament& t) {
    return t.rules.episodes > 1 &&
           std::any_of(t.entrants->begin(), t.entrants->end(),
                       [](const Entrant& entrant) { return entrant.rotation != nullptr; });
  };
  return {.seat = any_asymmetric(spec),
          .pool = any([](const Tournament& t) { return t.pairings.has_pools(); }),
          .aggregate = any([](const Tournament& t) { return t.rank_by == RankBy::aggregate; }),
          .ratings = any([](const Tournament& t) { return t.ratings.has_value(); }),
          .episodes = any([](const Tournament& t) { return t.rules.episodes > 1; }),
          .until_stable = any([](const Tournament& t) { return t.rules.until_stable > 0; }),
          .rotation = any(rotates),
          .states = any([](const Tournament& t) { return !t.rules.game.states.empty(); }),
          .shocks = any([](const Tournament& t) { return !t.rules.game.shocks.empty(); }),
          .seen = any([](const Tournament& t) {
            return !t.rules.game.signals.empty() || can_misperceive(t);
          })};
}

void Cells::declare(Name name, ColumnType type, ColumnUse use) {
  columns_->push_back({std::string(name.stem) + name.suffix, type, use});
}

void add_key(Cells& cells, RowKey key, std::string_view player, std::string_view opponent,
             std::size_t seat) {
  if (key == RowKey::none) return;
  cells.add("player", ColumnType::player, csv_and_page, player);
  if (key == RowKey::side) cells.add("opponent", ColumnType::player, csv_and_page, opponent);
  if (cells.with.seat) cells.integer("seat", seat);
}

std::vector<Column> TableSchema::columns(OptionalColumns with) const {
  std::vector<Column> all;
  Cells cells(all, with);
  add_key(cells, key, "", "", 0);
  declare(cells);
  return all;
}

TableWriter::TableWriter(const std::filesystem::path& folder, const Spec& spec,
                         const TableSchema& table)
    : CsvWriter(folder / table.file, header_of(table, spec)) {}

}  // namespace tourney::host
