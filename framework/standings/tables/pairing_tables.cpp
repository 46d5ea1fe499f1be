#include "standings/tables/pairing_tables.hpp"

#include <algorithm>

namespace tourney::host {
namespace {

bool records(const Spec& spec, bool Record::*what) {
  return std::any_of(spec.tournaments.begin(), spec.tournaments.end(),
                     [&](const Tournament& t) { return t.rules.record.*what; });
}

/// No two columns may share a name, and a swept key keeps its own.
std::vector<std::string> header(const Spec& spec, bool by_seat, std::vector<std::string> columns) {
  if (std::count(spec.sweep_keys.begin(), spec.sweep_keys.end(), columns.front()) > 0) {
    columns.front() += "_played";
  }
  if (by_seat) columns.insert(columns.begin(), "seat");
  columns.insert(columns.begin(), {"player", "opponent"});
  return columns;
}

/// Actions of one letter each. The choice between two, unlike a look-up, runs on vectors.
void append_letters(std::string& text, const std::vector<std::string>& names,
                    const std::string& moves) {
  text.resize(text.size() + moves.size());
  const auto spell = [&](auto letter) {
    std::transform(moves.begin(), moves.end(), text.end() - std::ssize(moves), letter);
  };
  if (names.size() == 2) {
    spell([first = names[0][0], second = names[1][0]](char move) {
      return move == 0 ? first : second;
    });
  } else {
    spell([&](unsigned char move) { return names.at(move)[0]; });
  }
}

void append_words(std::string& text, const std::vector<std::string>& names,
                  const std::string& moves, std::string_view between) {
  for (std::size_t round = 0; round < moves.size(); ++round) {
    (text += round > 0 ? between : "") += names.at(static_cast<unsigned char>(moves[round]));
  }
}

}  // namespace

PairingTables::PairingTables(const std::filesystem::path& folder, const Spec& spec,
                             const Results& results)
    : spec_(spec),
      results_(results),
      by_seat_(any_asymmetric(spec)),
      pairings_(folder / "pairings.csv", spec.sweep_keys,
                header(spec, by_seat_, SideRowMaker::pairing_columns)),
      endings_(folder / "endings.csv", spec.sweep_keys,
               header(spec, by_seat_, SideRowMaker::ending_columns)) {
  if (!std::all_of(spec.tournaments.begin(), spec.tournaments.end(),
                   [](const Tournament& t) { return t.rules.game.has_cooperation(); })) {
    actions_.emplace(folder / "actions.csv", spec.sweep_keys,
                     header(spec, by_seat_, SideRowMaker::action_columns));
  }
  const auto open = [&](std::optional<CsvWriter>& table, bool Record::*recorded, const char* name,
                        const std::vector<std::string>& columns) {
    if (records(spec, recorded))
      table.emplace(folder / name, spec.sweep_keys, header(spec, by_seat_, columns));
  };
  open(curves_, &Record::curves, "curves.csv", SideRowMaker::curve_columns);
  open(probes_, &Record::probes, "probes.csv", SideRowMaker::probe_columns);
  open(moves_, &Record::moves, "moves.csv", {"repetition", "moves", "opponent_moves"});
}

void PairingTables::start(std::size_t tournament) {
  index_ = tournament;
  tournament_ = &spec_.tournaments[tournament];
  name_cells_.clear();
  for (const Entrant& entrant : *tournament_->entrants) {
    name_cells_.push_back(csv_cell(entrant.name));
  }
}

void PairingTables::add(const PlayedPairing& meeting, std::size_t seat, const SideRows& rows) {
  side_cells_.assign(name_cells_[meeting.seating[seat]]) += ',';
  if (meeting.seating.size() == 2) {
    side_cells_ += name_cells_[meeting.seating[1 - seat]];
  } else {
    side_cells_ += csv_cell(opponents(*tournament_->entrants, meeting.seating, seat));
  }
  if (by_seat_) (side_cells_ += ',') += std::to_string(seat);

  row(pairings_).cells(rows.pairing);
  for (const std::string& cells : rows.endings) row(endings_).cells(cells);
  for (const std::string& cells : rows.actions) row(*actions_).cells(cells);
  for (const std::string& cells : rows.curves) row(*curves_).cells(cells);
  for (const std::string& cells : rows.probes) row(*probes_).cells(cells);
  if (tournament_->rules.record.moves) add_moves(*moves_, meeting.number, seat);
}

void PairingTables::commit() {
  for (std::optional<CsvWriter>* recorded : {&moves_, &probes_, &curves_, &actions_}) {
    if (recorded->has_value()) (*recorded)->commit();
  }
  endings_.commit();
  pairings_.commit();
}

CsvWriter& PairingTables::row(CsvWriter& table) {
  return table.row(tournament_->sweep_values).cells(side_cells_);
}

void PairingTables::add_moves(CsvWriter& table, std::uint64_t pairing, std::size_t seat) {
  const Game& game = tournament_->rules.game;
  const std::string_view between = between_actions(game);
  std::string own;
  std::string others;
  results_.each_match(index_, pairing, [&](const MatchMoves& played) {
    own.clear();
    others.clear();
    for (std::size_t of = 0; of < game.seats(); ++of) {
      std::string& text = of == seat ? own : others;
      if (!text.empty()) text += " + ";
      if (between.empty()) {
        append_letters(text, game.actions[of], played.seats.at(of));
      } else {
        append_words(text, game.actions[of], played.seats.at(of), between);
      }
    }
    row(table).integer(played.repetition);
    if (between.empty()) {
      table.cells(own).cells(others);
    } else {
      table.text(own).text(others);
    }
  });
}

}  // namespace tourney::host
