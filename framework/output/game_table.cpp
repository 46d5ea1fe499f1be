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

std::string actions_of(const Game& game, std::size_t outcome) {
  return by_seat(
      game, [&](std::size_t seat) { return game.actions[seat][game.action_of(outcome, seat)]; });
}

std::string movers_of(const Game& game, std::size_t state) {
  std::string seats;
  for (std::size_t seat = 0; seat < game.seats(); ++seat) {
    if (game.moves_in(state, seat)) seats += fmt::format("{}{}", seats.empty() ? "" : ", ", seat);
  }
  return seats;
}

std::string next_of(const Game& game, std::size_t event) {
  constexpr std::size_t most = 4;
  const std::vector<Transition>& next = game.next[event];
  if (next.size() == 1) return game.states[next[0].state].name;
  std::string text;
  for (std::size_t i = 0; i < std::min(next.size(), most); ++i) {
    text += fmt::format("{}{} {:.4g}", i > 0 ? ", " : "", game.states[next[i].state].name,
                        next[i].chance);
  }
  return next.size() > most ? text + ", ..." : text;
}

/// The columns that the game calls for, each with its title and its cell for one event.
std::vector<std::pair<std::string, std::string>> event_cells(const Game& game, std::size_t event) {
  std::vector<std::pair<std::string, std::string>> cells;
  if (!game.states.empty()) cells.emplace_back("State", game.states[game.state_of(event)].name);
  if (game.has_turns()) cells.emplace_back("Movers", movers_of(game, game.state_of(event)));
  if (!game.shocks.empty()) {
    const Shock& shock = game.shocks[game.shock_of(event)];
    cells.emplace_back("Shock", fmt::format("{} {:.4g}", shock.name, shock.chance));
  }
  cells.emplace_back("Actions", actions_of(game, event));
  cells.emplace_back("Payoffs", cell_of(game, event));
  if (!game.signals.empty()) {
    cells.emplace_back("Signals", by_seat(game, [&](std::size_t seat) {
                         return game.signals[seat].names[game.signals[seat].by_event[event]];
                       }));
  }
  if (!game.states.empty()) cells.emplace_back("Next", next_of(game, event));
  return cells;
}

}  // namespace

GameTable::GameTable(const Game& game) {
  const std::vector<std::string>& last_seat = game.actions.back();
  if (game.plain() && game.seats() == 2 && last_seat.size() <= most_columns &&
      game.actions[0].size() <= most_rows) {
    titles = last_seat;
    titles.insert(titles.begin(), "");
    for (std::size_t outcome = 0; outcome < game.outcomes(); ++outcome) {
      if (game.action_of(outcome, 1) == 0) rows.push_back({game.actions[0][rows.size()]});
      rows.back().push_back(cell_of(game, outcome));
    }
    caption = "Each cell has the row player's payoff, then the column player's.";
  } else {
    for (std::size_t event = 0; event < std::min(game.events(), most_rows); ++event) {
      rows.emplace_back();
      for (auto& [title, cell] : event_cells(game, event)) {
        if (event == 0) titles.push_back(std::move(title));
        rows.back().push_back(std::move(cell));
      }
    }
    caption = "Actions and payoffs are in the order of the seats.";
    if (rows.size() < game.events()) {
      caption += fmt::format(" These are the first {} of {}.", rows.size(),
                             counted(game.events(), game.plain() ? "joint action" : "row"));
    }
    if (!game.states.empty())
      caption += fmt::format(" Play starts in {}.", game.states[game.start].name);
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
      const std::string section = key.substr(0, key.find('.'));
      if (section == "game" || section == "suite") {
        swept.values.emplace_back(key, tournament.sweep_values[i]);
      }
    }
    if (seen.insert(swept.values).second) games.push_back(std::move(swept));
  }
  return games;
}

double largest_payoff(const Game& game) {
  const auto [lowest, highest] = game.payoff_range();
  return std::max(std::abs(lowest), std::abs(highest));
}

std::string payoff_text(const Game& game, double payoff) {
  const Fraction* size = game.fraction_of(payoff);
  if (size == nullptr) return fmt::format("{}", payoff);
  return fmt::format("{}{}/{}", payoff < 0 ? "-" : "", size->numerator, size->denominator);
}

}  // namespace tourney::host
