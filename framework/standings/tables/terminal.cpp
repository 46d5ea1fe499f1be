#include "standings/tables/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "model/suite.hpp"
#include "output/listing.hpp"
#include "output/text_table.hpp"
#include "output/thinning.hpp"
#include "output/wording.hpp"
#include "standings/field/terminal.hpp"
#include "standings/suite/suite_tables.hpp"
#include "standings/tables/action_shares.hpp"
#include "standings/tables/head_to_head.hpp"
#include "standings/tables/profit_gain.hpp"
#include "standings/tables/result_files.hpp"
#include "standings/tables/stable_share.hpp"

namespace tourney::host {
namespace {

/// The standings of one pool.
using Members = std::span<const Standing>;

constexpr std::array pools = {RankingPool::everyone, RankingPool::rows, RankingPool::columns};
constexpr auto left = TextTable::Align::left;
/// A longer list shows only its top.
constexpr std::size_t whole_list = 30;
constexpr std::size_t top_of_list = 15;
/// A larger sweep gets a line for each tournament.
constexpr std::size_t whole_sweep = 3;

std::size_t shown_of(std::size_t rows) { return rows > whole_list ? top_of_list : rows; }

double scale_of(Members standings, Interval Standing::*figure) {
  if (figure == &Standing::relative || figure == &Standing::win_rate ||
      figure == &Standing::alpha_rank) {
    return 1;
  }
  double scale = 0;
  for (const Standing& standing : standings) {
    scale = std::max({scale, std::abs((standing.*figure).mean), standing.size});
  }
  return scale;
}

std::vector<const Standing*> top_by(Members standings, Rank Standing::*rank) {
  std::vector<const Standing*> top;
  top.reserve(standings.size());
  for (const Standing& standing : standings) top.push_back(&standing);
  const auto end = top.begin() + static_cast<std::ptrdiff_t>(shown_of(top.size()));
  std::partial_sort(top.begin(), end, top.end(), [&](const Standing* a, const Standing* b) {
    return std::pair((a->*rank).rank, a) < std::pair((b->*rank).rank, b);
  });
  top.erase(end, top.end());
  return top;
}

void print_leaderboard(std::FILE* out, const Tournament& tournament, Members standings, RankBy rule,
                       Rank Standing::*rank) {
  const auto figure = ranked_figure(rule);
  const double scale = scale_of(standings, figure);
  const std::vector<const Standing*> top = top_by(standings, rank);
  TextTable table({{"Rank"}, {"", left}, {"Player", left}, {rank_words(rule).title}, {"95%"}});
  for (const Standing* standing : top) {
    const Rank& place = standing->*rank;
    table.add({std::to_string(place.rank), rank_range(place.best, place.worst),
               (*tournament.entrants)[standing->entrant].name,
               rounded((standing->*figure).mean, scale),
               plus_minus((standing->*figure).ci95, scale)});
  }
  fmt::print(out, "\n");
  table.print(out);
  print_left_out(out, standings.size() - top.size(), "more player", leaderboard_table.file);
}

/// The figures that stand in for the leaderboards of a pool of one.
std::vector<RankBy> single_figures(RankBy rule) {
  std::vector rules = {RankBy::average, RankBy::final_window, RankBy::relative};
  if (std::count(rules.begin(), rules.end(), rule) == 0) rules.push_back(rule);
  return rules;
}

void add_single_columns(std::vector<TextTable::Column>& columns, RankBy rule) {
  columns.push_back({"Player", left});
  for (const RankBy figure : single_figures(rule)) {
    columns.insert(columns.end(), {{rank_words(figure).title}, {"95%"}});
  }
}

/// The figure of a rule and its interval, at one scale for all the pools that share the column.
void add_figure(std::vector<std::string>& cells, const Standing& standing, RankBy rule,
                const std::vector<Members>& column) {
  const auto figure = ranked_figure(rule);
  std::vector<double> scales;
  scales.reserve(column.size());
  for (const Members members : column) scales.push_back(scale_of(members, figure));
  const double scale = shared_scale(scales);
  cells.push_back(rounded((standing.*figure).mean, scale));
  cells.push_back(plus_minus((standing.*figure).ci95, scale));
}

void add_single_cells(std::vector<std::string>& cells, const Tournament& tournament,
                      const Standing& standing, RankBy rule, const std::vector<Members>& column) {
  cells.push_back((*tournament.entrants)[standing.entrant].name);
  for (const RankBy shown : single_figures(rule)) add_figure(cells, standing, shown, column);
}

void print_single_player(std::FILE* out, const Tournament& tournament, const Standing& standing) {
  std::vector<TextTable::Column> columns;
  add_single_columns(columns, tournament.rank_by);
  std::vector<std::string> cells;
  add_single_cells(cells, tournament, standing, tournament.rank_by, {Members(&standing, 1)});
  TextTable table(columns);
  table.add(std::move(cells));
  fmt::print(out, "\n");
  table.print(out);
}

void print_pool_heading(std::FILE* out, RankingPool pool) {
  if (pool == RankingPool::rows) fmt::print(out, "\nThe rows, against the columns:\n");
  if (pool == RankingPool::columns) fmt::print(out, "\nThe columns, against the rows:\n");
}

/// When the spec ranks by relative payoff, average payoff makes the second leaderboard.
void print_leaderboards(std::FILE* out, const Tournament& tournament, Members standings) {
  if (standings.empty()) return;
  print_pool_heading(out, standings.front().pool);
  if (standings.size() == 1) return print_single_player(out, tournament, standings.front());
  print_leaderboard(out, tournament, standings, tournament.rank_by, &Standing::rank);
  if (tournament.rank_by == RankBy::relative) {
    Standings by_average(standings.begin(), standings.end());
    assign_ranks(by_average, RankBy::average);
    print_leaderboard(out, tournament, by_average, RankBy::average, &Standing::rank);
  } else {
    print_leaderboard(out, tournament, standings, RankBy::relative, &Standing::relative_rank);
  }
  print_ratings(out, tournament, top_by(standings, &Standing::rank));
}

void add_winner(std::vector<std::string>& cells, const Tournament& tournament, Members standings,
                RankBy rule, Rank Standing::*rank, const std::vector<Members>& column) {
  const Standing& first = *top_by(standings, rank).front();
  const auto tied = std::count_if(standings.begin(), standings.end(), [&](const Standing& other) {
    return (other.*rank).rank == 1 && &other != &first;
  });
  std::string name = (*tournament.entrants)[first.entrant].name;
  if (tied > 0) name += fmt::format(", tied with {}", tied);
  const std::string range = rank_range((first.*rank).best, (first.*rank).worst);
  cells.push_back(range.empty() ? name : name + ' ' + range);
  add_figure(cells, first, rule, column);
}

std::size_t largest_size(const std::vector<Standings>& all, RankingPool pool) {
  std::size_t largest = 0;
  for (const Standings& one : all) largest = std::max(largest, in_pool(one, pool).size());
  return largest;
}

/// A line for each tournament: the pool's winners, or the figures of its only member.
void print_sweep(std::FILE* out, const Spec& spec, const std::vector<Standings>& all,
                 RankingPool pool) {
  const std::size_t players = largest_size(all, pool);
  if (players == 0) return;
  print_pool_heading(out, pool);
  std::vector<TextTable::Column> columns = with_sweep_keys(spec, {});
  const RankBy rule = spec.tournaments.front().rank_by;
  const bool one_rule = std::all_of(spec.tournaments.begin(), spec.tournaments.end(),
                                    [&](const Tournament& t) { return t.rank_by == rule; });
  if (players == 1) {
    add_single_columns(columns, rule);
  } else {
    columns.insert(columns.end(), {{"First", left},
                                   {one_rule ? rank_words(rule).title : "Figure"},
                                   {"95%"},
                                   {"First by relative", left},
                                   {"Relative payoff"},
                                   {"95%"}});
  }
  TextTable table(columns);
  const std::vector<std::size_t> shown = evenly_spaced(all.size(), shown_of(all.size()));
  std::vector<Members> column;
  column.reserve(shown.size());
  for (const std::size_t index : shown) column.push_back(in_pool(all[index], pool));
  for (const std::size_t index : shown) {
    const Tournament& tournament = spec.tournaments[index];
    std::vector<std::string> cells = tournament.sweep_values;
    const Members members = in_pool(all[index], pool);
    if (!members.empty() && players == 1) {
      add_single_cells(cells, tournament, members.front(), rule, column);
    } else if (!members.empty()) {
      add_winner(cells, tournament, members, tournament.rank_by, &Standing::rank, column);
      add_winner(cells, tournament, members, RankBy::relative, &Standing::relative_rank, column);
    }
    cells.resize(columns.size());
    table.add(std::move(cells));
  }
  fmt::print(out, "\n");
  table.print(out);
  if (shown.size() < all.size()) {
    fmt::print(out, "  These are {} of {}, evenly spaced. All are in {}\n", shown.size(),
               counted(all.size(), "tournament"), leaderboard_table.file);
  }
}

void print_sweep_values(std::FILE* out, const Spec& spec, std::size_t index) {
  std::string values;
  for (std::size_t key = 0; key < spec.sweep_keys.size(); ++key) {
    values += fmt::format("{}{} = {}", key > 0 ? ", " : "", spec.sweep_keys[key],
                          spec.tournaments[index].sweep_values[key]);
  }
  if (!values.empty()) fmt::print(out, "\nWith {}:\n", printable(values));
}

void print_rules(std::FILE* out, const Spec& spec, const std::vector<Standings>& all) {
  if (const std::string warning = exploring_warning(spec); !warning.empty()) {
    fmt::print(out, "\n{}\n", printable(warning));
  }
  fmt::print(out, "\n");
  const bool contest = std::any_of(pools.begin(), pools.end(),
                                   [&](RankingPool pool) { return largest_size(all, pool) > 1; });
  if (contest) {
    for (const std::string& rule : ranking_rules(spec)) fmt::print(out, "{}\n", rule);
  } else {
    fmt::print(out, "Figures are per round, and opponents weigh equally. ± is the 95% interval.\n");
  }
  const bool unknown = std::any_of(all.begin(), all.end(), [](const Standings& standings) {
    return std::any_of(standings.begin(), standings.end(),
                       [](const Standing& standing) { return std::isnan(standing.payoff.se); });
  });
  if (unknown) fmt::print(out, "? marks a figure with no interval: it needs two repetitions.\n");
}

void print_unranked(std::FILE* out, const Tournament& tournament, const Results& results,
                    const Standings& standings) {
  std::vector<bool> ranked(tournament.entrants->size());
  for (const Standing& standing : standings) ranked[standing.entrant] = true;
  std::string names;
  std::size_t unranked = 0;
  for (std::size_t entrant = 0; entrant < ranked.size(); ++entrant) {
    const std::string& name = (*tournament.entrants)[entrant].name;
    if (ranked[entrant] || std::any_of(results.disqualified.begin(), results.disqualified.end(),
                                       [&](const auto& gone) { return gone.entrant == name; })) {
      continue;
    }
    if (unranked++ < 5) names += (names.empty() ? "" : ", ") + printable(name);
  }
  if (unranked > 5) names += " and " + counted(unranked - 5, "other");
  if (unranked > 0)
    fmt::print(out, "Not ranked, since none of their pairings counts for the ranking: {}.\n",
               names);
}

}  // namespace

void print_standings(std::FILE* out, const Spec& spec, const Results& results,
                     const RunStandings& all) {
  const std::vector<Standings>& standings = all.points;
  const std::optional pooled = has_suite(spec) ? std::optional(pooled_spec(spec)) : std::nullopt;
  const Spec& shown = pooled ? *pooled : spec;
  const bool ranked = std::any_of(standings.begin(), standings.end(),
                                  [](const Standings& one) { return !one.empty(); });
  if (ranked && standings.size() > whole_sweep) {
    for (const RankingPool pool : pools) print_sweep(out, shown, standings, pool);
  } else if (ranked) {
    for (std::size_t index = 0; index < standings.size(); ++index) {
      const Tournament& tournament = shown.tournaments[index];
      print_sweep_values(out, shown, index);
      for (const RankingPool pool : pools) {
        print_leaderboards(out, tournament, in_pool(standings[index], pool));
      }
      if (pooled) {
        print_suite(out, tournament, standings[index], all.suites[index]);
      } else {
        print_action_shares(out, tournament, results.tallies[index], standings[index]);
      }
    }
  }
  print_profit_gains(out, shown, standings);
  print_stable(out, spec, results);
  if (ranked) print_rules(out, spec, standings);
  print_unranked(out, spec.tournaments.front(), results, standings.front());
  print_head_to_head(out, spec, results, standings.front());
}

}  // namespace tourney::host
