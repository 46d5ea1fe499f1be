#include "output/game_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "output/text_table.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_columns = 6;
constexpr std::size_t most_rows = 36;

std::string cell_of(const Game& game, std::size_t outcome) {
  std::string cell;
  for (const std::vector<double>& payoffs : game.payoffs) {
    cell += (cell.empty() ? "" : ", ") + payoff_text(game, payoffs[outcome]);
  }
  return cell;
}

}  // namespace

GameTable::GameTable(const Game& game) {
  const std::vector<std::string>& last_seat = game.actions.back();
  if (game.seats() == 2 && last_seat.size() <= most_columns &&
      game.actions[0].size() <= most_rows) {
    titles = last_seat;
    titles.insert(titles.begin(), "");
    for (std::size_t outcome = 0; outcome < game.outcomes(); ++outcome) {
      if (game.action_of(outcome, 1) == 0) rows.push_back({game.actions[0][rows.size()]});
      rows.back().push_back(cell_of(game, outcome));
    }
    caption = "Each cell has the row player's payoff, then the column player's.";
  } else {
    titles = {"Actions", "Payoffs"};
    for (std::size_t outcome = 0; outcome < std::min(game.outcomes(), most_rows); ++outcome) {
      std::string actions;
      for (std::size_t seat = 0; seat < game.seats(); ++seat) {
        actions += (seat > 0 ? ", " : "") + game.actions[seat][game.action_of(outcome, seat)];
      }
      rows.push_back({actions, cell_of(game, outcome)});
    }
    caption = "Actions and payoffs are in the order of the seats.";
    if (rows.size() < game.outcomes()) {
      caption += fmt::format(" These are the first {} of {}.", rows.size(),
                             counted(game.outcomes(), "joint action"));
    }
  }
  caption += game.symmetric() ? " The game is symmetric." : " The game is asymmetric.";
}

void GameTable::print(std::FILE* out) const {
  std::vector<TextTable::Column> columns;
  columns.reserve(titles.size());
  for (const std::string& title : titles) columns.push_back({title});
  columns.front().align = TextTable::Align::left;
  TextTable table(columns);
  for (const std::vector<std::string>& row : rows) table.add(row);
  table.print(out);
  fmt::print(out, "\n{}\n", caption);
}

std::vector<SweptGame> games_of(const Spec& spec) {
  std::vector<SweptGame> games;
  std::set<decltype(SweptGame::values)> seen;
  for (const Tournament& tournament : spec.tournaments) {
    SweptGame swept{{}, &tournament.rules.game};
    for (std::size_t i = 0; i < spec.sweep_keys.size(); ++i) {
      const std::string& key = spec.sweep_keys[i];
      if (key == "game" || key.starts_with("game.")) {
        swept.values.emplace_back(key, tournament.sweep_values[i]);
      }
    }
    if (seen.insert(swept.values).second) games.push_back(std::move(swept));
  }
  return games;
}

double largest_payoff(const Game& game) {
  double largest = 0;
  for (const auto& seat : game.payoffs) {
    for (const double payoff : seat) largest = std::max(largest, std::abs(payoff));
  }
  return largest;
}

std::string payoff_text(const Game& game, double payoff) {
  const Fraction* size = game.fraction_of(payoff);
  if (size == nullptr) return fmt::format("{}", payoff);
  return fmt::format("{}{}/{}", payoff < 0 ? "-" : "", size->numerator, size->denominator);
}

}  // namespace tourney::host
