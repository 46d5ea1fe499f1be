#include "compare/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compare/verdict.hpp"
#include "model/suite.hpp"
#include "output/interval_columns.hpp"
#include "output/listing.hpp"

namespace tourney::host {
namespace {

struct Row {
  Difference difference;
  std::string_view better;
};

Row row_of(const ComparisonPlan& plan, const Difference& difference) {
  const auto better = difference.better();
  return {difference, better ? std::string_view(plan.names.at(*better)) : ""};
}

template <bool by_opponent>
void difference_columns(Cells& cells, const Row& row) {
  if (by_opponent) cells.text("opponent", row.difference.opponent);
  add_interval(cells, "difference", row.difference.figure);
  cells.text("better", row.better);
  cells.number("a_payoff", row.difference.payoffs[0]);
  cells.number("b_payoff", row.difference.payoffs[1]);
  cells.number("unpaired_se", row.difference.unpaired_se, csv_only);
}

const Table<Row> comparison_table("comparison.csv", difference_columns<true>);
const Table<Row> games_table("game_comparisons.csv", difference_columns<false>);

std::vector<std::string> cells_of(const Row& row, double size) {
  const auto& [opponent, figure, payoffs, unpaired_se] = row.difference;
  // A digit more than the payoffs, since a difference is known better than either.
  return {opponent.empty() ? "(whole field)" : opponent, rounded(payoffs[0], size),
          rounded(payoffs[1], size), with_error(figure, size / 10), std::string(row.better)};
}

}  // namespace

TableSchemas comparison_tables() { return {&comparison_table, &games_table}; }

void write_comparison(const std::filesystem::path& folder, const ComparisonPlan& plan,
                      const std::vector<Comparison>& all) {
  const Spec& spec = plan.matches;
  const std::vector<SweepPoint> points = sweep_points(spec);
  TableWriter csv(folder, pooled_spec(spec), comparison_table);
  // The whole field's rows come first, so that a page with room for only some rows has them.
  for (std::size_t i = 0; i < all.size(); ++i) {
    csv.start(points[i].values);
    csv.row(comparison_table.cells(row_of(plan, all[i].field)));
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    csv.start(points[i].values);
    for (const Difference& one : all[i].by_opponent)
      csv.row(comparison_table.cells(row_of(plan, one)));
  }
  csv.commit();

  if (!has_suite(spec)) return;
  TableWriter games(folder, spec, games_table);
  auto tournament = spec.tournaments.begin();
  for (const Comparison& comparison : all) {
    for (const Difference& one : comparison.by_game) {
      games.start(tournament++->sweep_values);
      games.row(games_table.cells(row_of(plan, one)));
    }
  }
  games.commit();
}

void print_comparison(std::FILE* out, const ComparisonPlan& plan,
                      const std::vector<Comparison>& all) {
  const auto& [a, b] = plan.names;
  const Spec pooled = pooled_spec(plan.matches);
  Listing listing(pooled,
                  printable(fmt::format("Payoff per round of A, {}, and of B, {}{}:", a, b,
                                        all.size() == 1 ? ", the largest differences first" : "")),
                  comparison_table.file,
                  {{"Opponent", TextTable::Align::left},
                   {"A"},
                   {"B"},
                   {"A minus B"},
                   {"Better", TextTable::Align::left}});
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].by_opponent.empty()) continue;
    const double scale = listing.payoff_scale();
    listing.add(i, [&] { return cells_of(row_of(plan, all[i].field), scale); });
    if (all.size() > 1) continue;
    const std::vector<Difference>& rows = all[i].by_opponent;
    const auto size = [&](std::size_t row) { return std::abs(rows[row].figure.mean); };
    for (const std::size_t row : falling_order(rows.size(), size)) {
      listing.add(i, [&] { return cells_of(row_of(plan, rows[row]), scale); });
    }
  }
  listing.print(out);
  fmt::print(out,
             "\n± is the 95% interval, from the differences between matches on the same random "
             "numbers.\n");
  if (std::any_of(pooled.tournaments.begin(), pooled.tournaments.end(),
                  [](const Tournament& t) { return t.rank_by != RankBy::average; })) {
    fmt::print(out, "This compares the average payoff, whatever the spec's `rank_by`.\n");
  }
  fmt::print(out, "\n{}\n", printable(overall_verdict(plan, all)));
}

}  // namespace tourney::host
