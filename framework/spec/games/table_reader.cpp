#include "spec/games/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/games/benchmark_reader.hpp"

namespace tourney::host {
namespace {

using Names = std::vector<std::string>;

/// How many lists enclose the first value.
std::size_t depth_of(const Node& node) {
  if (node.kind != Node::Kind::list || node.values.empty()) return 0;
  return 1 + depth_of(*node.values.front());
}

bool symmetric_payoffs(Game game) {
  game.actions.assign(game.seats(), game.actions.front());
  return game.symmetric();
}

}  // namespace

TableReader::TableReader(const Field& actions, const Node& table, bool old_journal)
    : old_journal_(old_journal) {
  read_actions(actions, table);
}

Game TableReader::read(const Field& table, bool matrices) {
  game_.payoffs.assign(game_.seats(), {});
  if (matrices) {
    read_matrices(table);
  } else {
    read_cells(table);
  }
  advice_ = {};
  game_.fractions = payoffs_.fractions();
  if (!matrices && !old_journal_) refuse_two_readings(table);
  return game_;
}

std::vector<Field> TableReader::cells(const Field& table) const {
  std::vector<Field> values;
  flatten(table, 0, values);
  return values;
}

void TableReader::read_actions(const Field& field, const Node& table) {
  const bool shared = depth_of(*field.node()) < 2;
  const std::size_t seats =
      shared ? std::max<std::size_t>(depth_of(table), 3) - 1 : field.node()->values.size();
  if (seats < 2 || seats > limits::seats) {
    throw field.error(fmt::format("a game has from 2 to {} seats, not {}", limits::seats, seats));
  }
  double outcomes = 1;
  for (const Field& seat : shared ? std::vector(seats, field) : field.items()) {
    add_seat(read_names(seat));
    outcomes *= static_cast<double>(game_.actions.back().size());
  }
  field.check_limit(outcomes, limits::outcomes, "joint actions");
}

Names TableReader::read_names(const Field& field) const {
  const std::vector<Field> items = field.items();
  if (items.size() < 2 || items.size() > limits::actions) {
    throw field.error(fmt::format("a seat has from 2 to {} actions, not {}", limits::actions,
                                  grouped(items.size())));
  }
  Names names;
  for (const Field& item : items) {
    std::string name = old_journal_ ? item.label() : composed(item.label());
    if (std::find(names.begin(), names.end(), name) != names.end()) {
      throw item.error(fmt::format("the action {} is repeated", shown(name)));
    }
    item.resolve_as(name);
    names.push_back(std::move(name));
  }
  return names;
}

/// The position of the action that `means` accepts. A lone letter counts only in a seat with two
/// actions, since more may be labelled A, B, C and D.
std::optional<std::size_t> TableReader::find(const Names& names,
                                             bool (*means)(std::string_view)) const {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (old_journal_ && names[i] != "C" && names[i] != "D") continue;
    if (means(names[i]) && (names[i].size() > 1 || names.size() == 2)) return i;
  }
  return std::nullopt;
}

/// Strategies take the first action to cooperate and the second to defect, so those come first.
void TableReader::add_seat(const Names& typed) {
  const auto c = find(typed, names_cooperation);
  const auto d = find(typed, names_defection);
  ActionOrder& order = orders_.emplace_back();
  if (c && d) order = {*c, *d};
  for (std::size_t i = 0; i < typed.size(); ++i) {
    if (!c || !d || (i != *c && i != *d)) order.push_back(i);
  }
  Names& names = game_.actions.emplace_back();
  for (const std::size_t position : order) names.push_back(typed[position]);
  game_.cooperation_in_words |= c && d && names != Names{"C", "D"};
}

/// Adds the values of nested lists, a level for each seat from this one on, in order of outcome.
void TableReader::flatten(const Field& field, std::size_t seat, std::vector<Field>& values) const {
  if (seat == game_.seats()) return values.push_back(field);
  const auto items =
      list_of(field, orders_[seat].size(), fmt::format("item for each action of seat {}", seat));
  for (const std::size_t position : orders_[seat]) flatten(items[position], seat + 1, values);
}

std::vector<Field> TableReader::list_of(const Field& field, std::size_t wanted,
                                        std::string_view what) const {
  const std::size_t found = field.is_list() ? field.node()->values.size() : 1;
  if (found == wanted) return field.items();
  const bool split_number = found > wanted && depth_of(*field.node()) == 1;
  throw field.error(fmt::format(
      "the table is ragged: this must be a list of {}, one {}, and it has {}{}{}", wanted, what,
      found, split_number ? "; a payoff takes a decimal point, not a comma" : "", advice_));
}

void TableReader::read_cells(const Field& table) {
  advice_ = ". For one matrix a seat, write `matrices` in place of `payoffs`";
  for (const Field& cell : cells(table)) {
    const auto items = list_of(cell, game_.seats(), "payoff for each seat");
    for (std::size_t seat = 0; seat < items.size(); ++seat) {
      game_.payoffs[seat].push_back(payoffs_.read(items[seat]));
    }
  }
}

void TableReader::read_matrices(const Field& table) {
  std::vector<Field> matrices =
      depth_of(*table.node()) > game_.seats() ? table.items() : std::vector<Field>{table};
  if (matrices.size() > 1) matrices = list_of(table, game_.seats(), "matrix for each seat");
  for (std::size_t seat = 0; seat < matrices.size(); ++seat) {
    for (const Field& value : cells(matrices[seat]))
      game_.payoffs[seat].push_back(payoffs_.read(value));
  }
  if (matrices.size() > 1) return;
  const bool square = std::all_of(orders_.begin(), orders_.end(), [&](const ActionOrder& order) {
    return order.size() == orders_.front().size();
  });
  for (std::size_t seat = 1; square && seat < game_.seats(); ++seat) {
    for (std::size_t outcome = 0; outcome < game_.outcomes(); ++outcome) {
      game_.payoffs[seat].push_back(game_.payoffs[0][game_.seen_from(outcome, seat)]);
    }
  }
  if (!square || !symmetric_payoffs(game_)) {
    throw table.error(
        "one matrix stands for a symmetric game, which this is not; give one for "
        "each seat");
  }
}

/// In a 2x2 game, a table of cells has the same shape as a pair of matrices.
void TableReader::refuse_two_readings(const Field& table) const {
  if (game_.outcomes() != 4 || symmetric_payoffs(game_)) return;
  std::vector<std::string> typed;
  std::vector<double> values;
  for (const NodePtr& row : table.node()->values) {
    for (const NodePtr& cell : row->values) {
      for (const NodePtr& payoff : cell->values) {
        typed.push_back(payoff->text);
        values.push_back(PayoffReader().read({payoff, table.name()}));
      }
    }
  }
  const Game two{"",
                 game_.actions,
                 {{values.begin(), values.begin() + 4}, {values.begin() + 4, values.end()}}};
  if (!symmetric_payoffs(two)) return;
  const auto matrix = [&](std::size_t first, std::size_t step) {
    return fmt::format("[[{}, {}], [{}, {}]]", typed[first], typed[first + step],
                       typed[first + 2 * step], typed[first + 3 * step]);
  };
  throw table.error(fmt::format(
      "this table has two readings. In place of `payoffs`, write the one that you mean:\n"
      "  two matrices, one a seat, which make a symmetric game:\n    matrices: [{}, {}]\n"
      "  rows of cells, each with a payoff for both seats, which make an asymmetric game:\n"
      "    matrices: [{}, {}]",
      matrix(0, 1), matrix(4, 1), matrix(0, 2), matrix(1, 2)));
}

std::optional<PayoffField> find_payoffs(const Section& section) {
  const auto matrices = section.find("matrices");
  const auto cells = section.find("payoffs");
  if (matrices && cells) throw section.field().error("give `payoffs` or `matrices`, not both");
  if (!matrices && !cells) return std::nullopt;
  return PayoffField{matrices ? *matrices : *cells, matrices.has_value()};
}

Game read_table(const Field& field, bool old_journal) {
  // The last three keys are `read_state_game`'s, and are here for the hints.
  const Section section(field, {"name", "actions", "payoffs", "matrices", "competitive_payoff",
                                "monopoly_payoff", "states", "shocks", "signals"});
  const auto payoffs = find_payoffs(section);
  const Field table = payoffs ? payoffs->table : section.required("payoffs");
  const auto name = section.find("name");
  const std::string label = name ? name->label() : "";
  Game game = TableReader(section.required("actions"), *table.node(), old_journal)
                  .read(table, payoffs->matrices);
  game.name = label;
  read_benchmarks(section, game);
  return game;
}

}  // namespace tourney::host
