#include "standings/tables/pairing_tables.hpp"

#include <algorithm>

#include "output/wording.hpp"
#include "standings/tables/match_rows.hpp"
#include "standings/tables/move_rows.hpp"
#include "standings/tables/profit_gain.hpp"

namespace tourney::host {
namespace {

/// A game of C and D needs no table of actions, since `cooperation` says the same.
bool calls_for(const Rules& rules, std::size_t table) {
  switch (table) {
    case action_rows:
      return !rules.game.has_cooperation();
    case curve_rows:
      return rules.record.curves;
    case probe_rows:
      return rules.record.probes;
    case state_rows:
      return !rules.game.states.empty();
    case move_rows:
      return rules.record.moves;
    case gain_rows:
      return !rules.game.monopoly_payoffs.empty();
    case match_rows:
      return rules.record.matches;
    default:
      return true;
  }
}

}  // namespace

TableSchemas side_tables() {
  TableSchemas tables = tally_tables();
  tables.push_back(&moves_table);
  tables.push_back(&profit_gain_table());
  tables.push_back(&matches_table);
  return tables;
}

PairingTables::PairingTables(const std::filesystem::path& folder, const Spec& spec,
                             const Results& results)
    : spec_(spec), results_(results), with_(optional_columns(spec)) {
  for (const TableSchema* table : side_tables()) {
    const bool needed =
        std::any_of(spec.tournaments.begin(), spec.tournaments.end(),
                    [&](const Tournament& t) { return calls_for(t.rules, files_.size()); });
    files_.push_back(needed ? std::make_unique<TableWriter>(folder, spec, *table) : nullptr);
  }
}

void PairingTables::start(std::size_t tournament) {
  index_ = tournament;
  tournament_ = &spec_.tournaments[tournament];
  maker_ =
      std::make_unique<SideRowMaker>(tournament_->rules, files_[action_rows] != nullptr, with_);
  names_.clear();
  for (const Entrant& entrant : *tournament_->entrants) names_.push_back(csv_cell(entrant.name));
  for (const auto& file : files_) {
    if (file) file->start(tournament_->sweep_values);
  }
}

// An entrant in several seats has rows for each if the tables go by seat, and else for their mean.
void PairingTables::add(const PlayedPairing& played, SideReader& reader) {
  const auto add_side = [&](std::size_t seat, Seats seats) {
    set_key(played.pairing, seat);
    const SideRows& rows = maker_->rows(played, seats, reader);
    const std::string_view cells = rows.cells;
    std::size_t start = 0;
    for (const auto& [table, end] : rows.ends) {
      files_[table]->row(key_, cells.substr(start, end - start));
      start = end;
    }
    if (calls_for(tournament_->rules, gain_rows)) {
      files_[gain_rows]->row(
          key_, profit_gain_cells(tournament_->rules.game, reader.side(played, seats)));
    }
    if (tournament_->rules.record.moves) add_moves(played.number, seat);
    if (tournament_->rules.record.matches) {
      write_match_rows(*files_[match_rows], key_, with_, {*tournament_, index_, played, seats},
                       results_);
    }
  };
  played.each_side(add_side, with_.seat);
}

void PairingTables::commit() {
  for (const auto& file : files_) {
    if (file) file->commit();
  }
}

void PairingTables::set_key(const Pairing& pairing, std::size_t seat) {
  key_.clear();
  Cells cells(key_, with_);
  if (pairing.size() == 2) {
    add_key(cells, RowKey::side, names_[pairing[seat]], names_[pairing[1 - seat]], seat);
  } else {
    add_key(cells, RowKey::side, names_[pairing[seat]],
            csv_cell(opponents(*tournament_->entrants, pairing, seat)), seat);
  }
}

void PairingTables::add_moves(std::uint64_t pairing, std::size_t seat) {
  MoveRows rows(*files_[move_rows], key_, with_, tournament_->rules.game, seat);
  results_.each_match(index_, pairing, [&](const MatchRecord& played) { rows.write(played); });
}

}  // namespace tourney::host
