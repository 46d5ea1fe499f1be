#include "standings/tables/result_files.hpp"

#include <array>

#include "output/interval_columns.hpp"
#include "output/wording.hpp"
#include "standings/ratings.hpp"
#include "standings/tables/pairing_tables.hpp"

namespace tourney::host {
namespace {

struct PlayerRow {
  std::string_view name;
  std::string_view family;
  RankBy rule = RankBy::average;
  Standing standing;
  Rating rating;
};

void leaderboard_columns(Cells& cells, const PlayerRow& row) {
  const Standing& standing = row.standing;
  cells.integer("rank", standing.rank.rank);
  cells.integer("relative_rank", standing.relative_rank.rank);
  cells.player("player", row.name);
  cells.number("avg_payoff", standing.payoff.mean);
  cells.number("avg_payoff_se", standing.payoff.se, csv_only);
  cells.number("relative_payoff", standing.relative.mean);
  cells.number("payoff_margin", standing.margin);
  cells.number("avg_payoff_ci95", standing.payoff.ci95);
  cells.number("relative_payoff_se", standing.relative.se, csv_only);
  cells.number("relative_payoff_ci95", standing.relative.ci95);
  add_interval(cells, "final_avg_payoff", standing.final_payoff);
  add_interval(cells, "win_rate", standing.win_rate);
  add_interval(cells, "worst_case", standing.worst_case);
  cells.integer("best_rank", standing.rank.best);
  cells.integer("worst_rank", standing.rank.worst);
  cells.integer("best_relative_rank", standing.relative_rank.best);
  cells.integer("worst_relative_rank", standing.relative_rank.worst);
  cells.text("ranked_by", rank_words(row.rule).column);
  cells.integer("opponents", standing.opponents, csv_only);
  cells.text("family", row.family, csv_only);
  if (cells.with.aggregate) add_interval(cells, "aggregate", standing.aggregate);
  if (cells.with.ratings) {
    add_interval(cells, "nash_average", standing.nash_average);
    cells.number("nash_weight", standing.nash_weight);
    add_interval(cells, "alpha_rank", standing.alpha_rank);
    cells.integer("copies", standing.copies > 0 ? std::optional(standing.copies) : std::nullopt);
  }
  if (!cells.with.pool) return;
  cells.text("pool", standing.pool == RankingPool::rows      ? "rows"
                     : standing.pool == RankingPool::columns ? "columns"
                                                             : "");
}

void players_columns(Cells& cells, const PlayerRow& row) {
  constexpr std::array outcomes = {"cc", "cd", "dc", "dd"};
  const Conduct& conduct = row.rating.conduct;
  cells.player("player", row.name);
  cells.number("wins", row.standing.win_rate.mean * static_cast<double>(row.standing.opponents));
  cells.number("cooperation", conduct.cooperation);
  cells.number("first_move_cooperation", conduct.first_move);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    cells.number({outcomes.at(i), "_rate"}, conduct.outcomes.at(i));
  }
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    cells.number({"cooperation_after_", outcomes.at(i)}, conduct.cooperation_after.at(i));
  }
  cells.number("good_partner", conduct.good_partner);
  cells.number("eigenjesus", row.rating.eigenjesus);
  cells.number("eigenmoses", row.rating.eigenmoses);
}

const Table<PlayerRow> leaderboard("leaderboard.csv", leaderboard_columns, RowKey::none,
                                   {.weight = 10,
                                    .orders = {{"rank"}, {"relative_rank"}},
                                    .histograms = {"avg_payoff", "relative_payoff"}});
const Table<PlayerRow> players("players.csv", players_columns, RowKey::none, {.weight = 1});

}  // namespace

const TableSchema& leaderboard_table = leaderboard;

TableSchemas standings_tables() {
  TableSchemas tables = side_tables();
  tables.insert(tables.begin(), {&leaderboard, &players});
  return tables;
}

std::vector<Standings> write_standings(const std::filesystem::path& folder, const Spec& spec,
                                       const Results& results) {
  PairingTables pairing_tables(folder, spec, results);
  TableWriter leaderboard_csv(folder, spec, leaderboard);
  TableWriter players_csv(folder, spec, players);
  const OptionalColumns with = optional_columns(spec);
  std::vector<Standings> all;
  for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
    const Tournament& tournament = spec.tournaments[index];
    const PlayedPairings pairings(tournament, results.tallies.at(index));
    Ratings ratings(tournament, pairings);
    pairing_tables.start(index);
    all.push_back(
        standings_of(tournament, pairings, [&](const PlayedPairing& played, SideReader& reader) {
          ratings.add(played, reader);
          pairing_tables.add(played, reader);
        }));
    ratings.finish();

    leaderboard_csv.start(tournament.sweep_values);
    players_csv.start(tournament.sweep_values);
    for (const Standing& standing : all.back()) {
      const Entrant& entrant = (*tournament.entrants)[standing.entrant];
      const PlayerRow row{entrant.name, entrant.family, tournament.rank_by, standing,
                          ratings.of(standing.entrant)};
      leaderboard_csv.row(leaderboard.cells(row, with));
      players_csv.row(players.cells(row));
    }
  }
  pairing_tables.commit();
  players_csv.commit();
  leaderboard_csv.commit();
  return all;
}

}  // namespace tourney::host
