#include "standings/tables/result_files.hpp"

#include <array>

#include "model/suite.hpp"
#include "output/interval_columns.hpp"
#include "output/wording.hpp"
#include "standings/ratings.hpp"
#include "standings/suite/suite_tables.hpp"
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
const Table<PlayerRow> game_leaderboards("game-leaderboards.csv", leaderboard_columns, RowKey::none,
                                         {.weight = 10});

void write_leaderboard(TableWriter& csv, const Tournament& tournament, const Standings& standings,
                       OptionalColumns with) {
  csv.start(tournament.sweep_values);
  for (const Standing& standing : standings) {
    const Entrant& entrant = (*tournament.entrants)[standing.entrant];
    csv.row(
        leaderboard.cells({entrant.name, entrant.family, tournament.rank_by, standing, {}}, with));
  }
}

/// The tables that have rows for each tournament, and so for each game of a suite.
class TournamentTables {
 public:
  TournamentTables(const std::filesystem::path& folder, const Spec& spec, const Results& results)
      : spec_(spec),
        results_(results),
        with_(optional_columns(spec)),
        pairings_(folder, spec, results),
        leaderboard_(folder, spec, has_suite(spec) ? game_leaderboards : leaderboard),
        players_(folder, spec, players) {}

  /// The tournament is also added to the pool, unless that is null.
  Standings add(std::size_t index, SuitePool* pool) {
    const Tournament& tournament = spec_.tournaments[index];
    const PlayedPairings pairings(tournament, results_.tallies.at(index));
    Ratings ratings(tournament, pairings);
    pairings_.start(index);
    if (pool != nullptr) pool->start_game(tournament.rules.game, pairings);
    Standings standings =
        standings_of(tournament, pairings, [&](const PlayedPairing& played, SideReader& reader) {
          ratings.add(played, reader);
          pairings_.add(played, reader);
          if (pool != nullptr) pool->add(played, reader);
        });
    ratings.finish();
    if (pool != nullptr) pool->end_game(standings);

    write_leaderboard(leaderboard_, tournament, standings, with_);
    players_.start(tournament.sweep_values);
    for (const Standing& standing : standings) {
      const Entrant& entrant = (*tournament.entrants)[standing.entrant];
      players_.row(players.cells({entrant.name, entrant.family, tournament.rank_by, standing,
                                  ratings.of(standing.entrant)}));
    }
    return standings;
  }

  void commit() {
    pairings_.commit();
    players_.commit();
    leaderboard_.commit();
  }

 private:
  const Spec& spec_;
  const Results& results_;
  OptionalColumns with_;
  PairingTables pairings_;
  TableWriter leaderboard_;
  TableWriter players_;
};

RunStandings write_suites(const std::filesystem::path& folder, const Spec& spec,
                          TournamentTables& by_game) {
  const Spec pooled = pooled_spec(spec);
  const OptionalColumns with = optional_columns(pooled);
  TableWriter leaderboard_csv(folder, pooled, leaderboard);
  SuiteTables tables(folder, spec, pooled);
  RunStandings all;
  for (const SweepPoint& point : sweep_points(spec)) {
    const Tournament& whole = pooled.tournaments[all.points.size()];
    SuitePool pool(whole);
    for (std::size_t index = point.first; index < point.first + point.count; ++index) {
      by_game.add(index, &pool);
      tables.add_game(spec.tournaments[index], pool);
    }
    const Standings& standings = all.points.emplace_back(pool.standings());
    write_leaderboard(leaderboard_csv, whole, standings, with);
    all.suites.push_back(tables.add_suite(whole, pool, standings));
  }
  tables.commit();
  leaderboard_csv.commit();
  return all;
}

}  // namespace

const TableSchema& leaderboard_table = leaderboard;

TableSchemas standings_tables() {
  TableSchemas tables = {&leaderboard, &players, &game_leaderboards};
  for (const TableSchemas& more : {suite_tables(), side_tables()}) {
    tables.insert(tables.end(), more.begin(), more.end());
  }
  return tables;
}

RunStandings write_standings(const std::filesystem::path& folder, const Spec& spec,
                             const Results& results) {
  TournamentTables tables(folder, spec, results);
  RunStandings all;
  if (has_suite(spec)) {
    all = write_suites(folder, spec, tables);
  } else {
    for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
      all.points.push_back(tables.add(index, nullptr));
    }
  }
  tables.commit();
  return all;
}

}  // namespace tourney::host
