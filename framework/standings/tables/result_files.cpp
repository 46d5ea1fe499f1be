#include "standings/tables/result_files.hpp"

#include <algorithm>
#include <bit>

#include "os/stopwatch.hpp"
#include "output/csv_writer.hpp"
#include "output/html/page.hpp"
#include "output/manifest.hpp"
#include "output/wording.hpp"
#include "standings/ratings.hpp"
#include "standings/tables/pairing_tables.hpp"

namespace tourney::host {
namespace {

bool any_pools(const Spec& spec) {
  return std::any_of(spec.tournaments.begin(), spec.tournaments.end(),
                     [](const Tournament& t) { return t.pairings.has_pools(); });
}

CsvWriter leaderboard_table(const std::filesystem::path& folder, const Spec& spec) {
  std::vector<std::string> columns = {"rank",
                                      "relative_rank",
                                      "player",
                                      "avg_payoff",
                                      "avg_payoff_se",
                                      "relative_payoff",
                                      "payoff_margin",
                                      "avg_payoff_ci95",
                                      "relative_payoff_se",
                                      "relative_payoff_ci95"};
  for (const std::string figure : {"final_avg_payoff", "win_rate", "worst_case"}) {
    columns.insert(columns.end(), {figure, figure + "_se", figure + "_ci95"});
  }
  columns.insert(columns.end(), {"best_rank", "worst_rank", "best_relative_rank",
                                 "worst_relative_rank", "ranked_by", "opponents", "family"});
  if (any_pools(spec)) columns.emplace_back("pool");
  return {folder / "leaderboard.csv", spec.sweep_keys, columns};
}

void add_standing(CsvWriter& table, const Tournament& tournament, const Standing& standing,
                  bool with_pool) {
  const Entrant& entrant = (*tournament.entrants)[standing.entrant];
  table.row(tournament.sweep_values)
      .integer(standing.rank.rank)
      .integer(standing.relative_rank.rank)
      .text(entrant.name)
      .number(standing.payoff.mean)
      .number(standing.payoff.se)
      .number(standing.relative.mean)
      .number(standing.margin)
      .number(standing.payoff.ci95)
      .number(standing.relative.se)
      .number(standing.relative.ci95);
  for (const auto& figure : {standing.final_payoff, standing.win_rate, standing.worst_case}) {
    table.number(figure.mean).number(figure.se).number(figure.ci95);
  }
  for (const auto& rank : {standing.rank, standing.relative_rank}) {
    table.integer(rank.best).integer(rank.worst);
  }
  table.cells(rank_words(tournament.rank_by).column).integer(standing.opponents);
  table.text(entrant.family);
  if (!with_pool) return;
  table.cells(standing.pool == RankingPool::rows      ? "rows"
              : standing.pool == RankingPool::columns ? "columns"
                                                      : "");
}

CsvWriter players_table(const std::filesystem::path& folder, const Spec& spec) {
  return {
      folder / "players.csv",
      spec.sweep_keys,
      {"player", "wins", "cooperation", "first_move_cooperation", "cc_rate", "cd_rate", "dc_rate",
       "dd_rate", "cooperation_after_cc", "cooperation_after_cd", "cooperation_after_dc",
       "cooperation_after_dd", "good_partner", "eigenjesus", "eigenmoses"}};
}

void add_player(CsvWriter& table, const Tournament& tournament, const Standing& standing,
                const Rating& rating) {
  table.row(tournament.sweep_values)
      .text((*tournament.entrants)[standing.entrant].name)
      .number(standing.win_rate.mean * static_cast<double>(standing.opponents))
      .number(rating.conduct.cooperation)
      .number(rating.conduct.first_move);
  for (const double rate : rating.conduct.outcomes) table.number(rate);
  for (const double rate : rating.conduct.cooperation_after) table.number(rate);
  table.number(rating.conduct.good_partner).number(rating.eigenjesus).number(rating.eigenmoses);
}

/// Reads each tally once, for all three of its users.
void read_meetings(const Rules& rules, const PlayedPairings& field, PairingTables& tables,
                   Leaderboard& leaderboard, Ratings& ratings) {
  SideRowMaker maker(rules, tables.has_actions());
  field.each_meeting([&](const PlayedPairing& meeting) {
    for (std::size_t seat = 0; seat < meeting.seating.size(); ++seat) {
      const Seats seats = meeting.seats_of(seat);
      const bool split = tables.by_seat() && !std::has_single_bit(seats);
      if (split) tables.add(meeting, seat, maker.rows(meeting, 1U << seat));
      if (!meeting.first_seat(seat)) continue;
      const SideRows& rows = maker.rows(meeting, seats);
      leaderboard.add(meeting, meeting.seating[seat], rows.side);
      ratings.add(meeting, seat, rows.side.conduct);
      if (!split) tables.add(meeting, seat, rows);
    }
  });
  ratings.finish();
}

std::vector<Standings> write_tables(const std::filesystem::path& folder, const Spec& spec,
                                    const Results& results) {
  PairingTables pairing_tables(folder, spec, results);
  CsvWriter players = players_table(folder, spec);
  CsvWriter leaders = leaderboard_table(folder, spec);
  const bool with_pools = any_pools(spec);
  std::vector<Standings> all;
  for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
    const Tournament& tournament = spec.tournaments[index];
    const PlayedPairings field(tournament, results.tallies.at(index));
    Leaderboard leaderboard(tournament);
    Ratings ratings(tournament, field);
    pairing_tables.start(index);
    read_meetings(tournament.rules, field, pairing_tables, leaderboard, ratings);
    for (const Standing& standing : all.emplace_back(leaderboard.standings(field))) {
      add_standing(leaders, tournament, standing, with_pools);
      add_player(players, tournament, standing, ratings.of(standing.entrant));
    }
  }
  pairing_tables.commit();
  players.commit();
  leaders.commit();
  return all;
}

}  // namespace

std::vector<Standings> write_results(const std::filesystem::path& folder, const Spec& spec,
                                     const Results& results) {
  const Stopwatch clock;
  std::vector<Standings> standings = write_tables(folder, spec, results);
  write_manifest(folder, spec, {.complete = true, .results = &results, .seconds = clock.seconds()});
  write_page(folder);
  return standings;
}

}  // namespace tourney::host
