#include "standings/tables/profit_gain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "output/listing.hpp"
#include "output/text_table.hpp"
#include "tally/interval.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_lines = 30;

struct GainRow {
  Interval whole;
  Interval last;
};

void gain_columns(Cells& cells, const GainRow& row) {
  cells.number("profit_gain", row.whole.mean);
  cells.number("profit_gain_se", row.whole.se, csv_only);
  cells.number("final_profit_gain", row.last.mean);
  cells.number("final_profit_gain_se", row.last.se, csv_only);
}

const Table<GainRow> gains("profit_gain.csv", gain_columns, RowKey::side);

Interval gain(const Game& game, std::size_t seat, Interval payoff) {
  const double range = game.monopoly_payoffs[seat] - game.competitive_payoffs[seat];
  return {game.profit_gain(payoff.mean, seat), payoff.se / range, payoff.ci95 / range,
          payoff.freedom};
}

/// A player's standing mixes its seats, so it has a gain only if they share one scale.
bool has_one_scale(const Game& game) {
  const auto alike = [](const std::vector<double>& payoffs) {
    return std::adjacent_find(payoffs.begin(), payoffs.end(), std::not_equal_to()) == payoffs.end();
  };
  return !game.monopoly_payoffs.empty() && alike(game.monopoly_payoffs) &&
         alike(game.competitive_payoffs);
}

}  // namespace

const TableSchema& profit_gain_table() { return gains; }

std::string profit_gain_cells(const Game& game, const Side& side) {
  const std::size_t seat = std::countr_zero(side.seats);
  return gains.cells(
      {gain(game, seat, interval(side.payoff)), gain(game, seat, interval(side.final_payoff))});
}

void print_profit_gains(std::FILE* out, const Spec& spec, const std::vector<Standings>& standings) {
  TextTable table(with_sweep_keys(
      spec,
      {{"Player", TextTable::Align::left}, {"Profit gain"}, {"95%"}, {"Final window"}, {"95%"}}));
  std::size_t lines = 0;
  for (std::size_t index = 0; index < standings.size(); ++index) {
    const Tournament& tournament = spec.tournaments[index];
    if (!has_one_scale(tournament.rules.game)) continue;
    for (const Standing& standing : standings[index]) {
      if (++lines > most_lines) return fmt::print(out, "\nProfit gains are in {}.\n", gains.file);
      std::vector<std::string> cells = tournament.sweep_values;
      cells.push_back((*tournament.entrants)[standing.entrant].name);
      for (const Interval& payoff : {standing.payoff, standing.final_payoff}) {
        const Interval figure = gain(tournament.rules.game, 0, payoff);
        cells.insert(cells.end(), {rounded(figure.mean, 1), plus_minus(figure.ci95, 1)});
      }
      table.add(std::move(cells));
    }
  }
  if (lines == 0) return;
  fmt::print(out, "\n");
  table.print(out);
}

}  // namespace tourney::host
