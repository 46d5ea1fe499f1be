#include "standings/suite/suite_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "output/interval_columns.hpp"
#include "output/listing.hpp"
#include "output/text_table.hpp"
#include "output/wording.hpp"
#include "standings/tables/side_rows.hpp"

namespace tourney::host {
namespace {

void add_endings(Cells& cells, const Endings<Interval>& endings) {
  add_interval(cells, "ends_pareto_optimal", endings.pareto_optimal);
  add_interval(cells, "ends_at_equilibrium", endings.equilibrium);
  add_interval(cells, "ends_unsettled", endings.unsettled);
}

struct PlayerRow {
  std::string_view name;
  SuiteFigures figures;
};

void player_columns(Cells& cells, const PlayerRow& row) {
  cells.player("player", row.name);
  cells.number("mean_rank", row.figures.mean_rank);
  cells.integer("games_won", row.figures.games_won);
  add_endings(cells, row.figures.endings);
  add_interval(cells, "payoff_over_games", row.figures.over_games);
}

struct PairingRow {
  std::string_view player;
  std::string opponent;
  Side side;
  Endings<Interval> endings;
};

void pairing_columns(Cells& cells, const PairingRow& row) {
  cells.player("player", row.player);
  cells.player("opponent", row.opponent);
  add_interval(cells, "avg_payoff", interval(row.side.payoff));
  cells.number("opponent_avg_payoff", row.side.payoff.mean - row.side.margin);
  add_interval(cells, "relative_payoff", interval(row.side.relative));
  add_interval(cells, "final_avg_payoff", interval(row.side.final_payoff));
  add_endings(cells, row.endings);
}

struct GameRow {
  std::string pareto_optima;
  std::string equilibria;
  bool symmetric = false;
  Endings<Interval> endings;
};

void game_columns(Cells& cells, const GameRow& row) {
  cells.integer("symmetric", row.symmetric ? 1 : 0);
  cells.text("pareto_optima", row.pareto_optima);
  cells.text("equilibria", row.equilibria);
  add_endings(cells, row.endings);
}

const Table<PlayerRow> players("suite.csv", player_columns, RowKey::none, {.weight = 1});
const Table<PairingRow> pairings("suite-pairings.csv", pairing_columns);
const Table<GameRow> games("suite-games.csv", game_columns, RowKey::none, {.weight = 1});

/// The marked outcomes, such as "CC DD". A long list is cut short.
std::string outcome_names(const Game& game, const std::vector<bool>& marked) {
  constexpr std::size_t most_bytes = 200;
  std::string names;
  for (std::size_t outcome = 0; outcome < marked.size(); ++outcome) {
    if (!marked[outcome]) continue;
    if (names.size() > most_bytes) return names + " ...";
    for (std::size_t seat = 0; seat < game.seats(); ++seat) {
      if (!names.empty()) names += seat == 0 ? " " : between_actions(game);
      names += game.actions[seat][game.action_of(outcome, seat)];
    }
  }
  return names;
}

}  // namespace

TableSchemas suite_tables() { return {&players, &pairings, &games}; }

SuiteTables::SuiteTables(const std::filesystem::path& folder, const Spec& spec, const Spec& pooled)
    : players_(folder, pooled, players),
      pairings_(folder, pooled, pairings),
      games_(folder, spec, games) {}

void SuiteTables::add_game(const Tournament& tournament, const SuitePool& pool) {
  const Game& game = tournament.rules.game;
  const OutcomeKinds& kinds = pool.outcome_kinds();
  games_.start(tournament.sweep_values);
  games_.row(
      games.cells({outcome_names(game, kinds.pareto_optimal),
                   outcome_names(game, kinds.equilibrium), game.symmetric(), pool.game_endings()}));
}

std::vector<SuiteFigures> SuiteTables::add_suite(const Tournament& tournament,
                                                 const SuitePool& pool,
                                                 const Standings& standings) {
  const std::vector<Entrant>& entrants = *tournament.entrants;
  pairings_.start(tournament.sweep_values);
  pool.each_side([&](const PlayedPairing& played, std::size_t seat, const Side& side,
                     const EndingSums& endings) {
    pairings_.row(
        pairings.cells({entrants[played.pairing[seat]].name,
                        opponents(entrants, played.pairing, seat), side, endings.mean()}));
  });
  std::vector<SuiteFigures> figures;
  players_.start(tournament.sweep_values);
  for (const Standing& standing : standings) {
    figures.push_back(pool.figures(standing.entrant));
    players_.row(players.cells({entrants[standing.entrant].name, figures.back()}));
  }
  return figures;
}

void SuiteTables::commit() {
  for (TableWriter* file : {&players_, &pairings_, &games_}) file->commit();
}

void print_suite(std::FILE* out, const Tournament& tournament, const Standings& standings,
                 const std::vector<SuiteFigures>& figures) {
  const std::size_t lines = std::min<std::size_t>(standings.size(), 30);
  if (standings.empty()) return;
  TextTable table({{"Player", TextTable::Align::left},
                   {"Mean rank"},
                   {"Games won"},
                   {"Pareto-optimal"},
                   {"95%"},
                   {"At equilibrium"},
                   {"95%"},
                   {"Unsettled"}});
  for (std::size_t row = 0; row < lines; ++row) {
    const auto& [optimal, equilibrium, unsettled] = figures[row].endings;
    table.add({(*tournament.entrants)[standings[row].entrant].name,
               fmt::format("{:.1f}", figures[row].mean_rank),
               std::to_string(figures[row].games_won), rounded(optimal.mean, 1),
               plus_minus(optimal.ci95, 1), rounded(equilibrium.mean, 1),
               plus_minus(equilibrium.ci95, 1), rounded(unsettled.mean, 1)});
  }
  fmt::print(out, "\nGame by game, and the share of matches that end in each kind of outcome\n");
  table.print(out);
  print_left_out(out, standings.size() - lines, "more player", players.file);
}

}  // namespace tourney::host
