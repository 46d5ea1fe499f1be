#include "spec/game_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "spec/limits.hpp"
#include "spec/named_games.hpp"
#include "spec/names.hpp"
#include "spec/number.hpp"
#include "spec/parameter.hpp"

namespace tourney::spec {
namespace {

using Names = std::vector<std::string>;

constexpr std::array<std::string_view, 4> rstp{"R", "S", "T", "P"};

void check_payoff(double payoff, const Field& field) {
  const double size = std::abs(payoff);
  if (size == 0 || (size >= limits::smallest_payoff && size <= limits::largest_payoff)) return;
  throw field.error(
      fmt::format("the payoff {} is past the limit: a payoff is 0, or {:g} to {:g} "
                  "in size",
                  payoff, limits::smallest_payoff, limits::largest_payoff));
}

double read_payoff(const Field& field) {
  const double payoff = field.real(-limits::largest_payoff, limits::largest_payoff);
  check_payoff(payoff, field);
  return payoff;
}

Game read_rstp(const Field& field) {
  const Section section(field, {"name", "R", "S", "T", "P", "actions", "payoffs"});
  std::array<double, 4> payoffs{};
  for (std::size_t i = 0; i < rstp.size(); ++i) payoffs[i] = read_payoff(section.required(rstp[i]));
  return Game::dilemma(payoffs[0], payoffs[1], payoffs[2], payoffs[3]);
}

const NamedGame& read_name(const Field& name) {
  if (const NamedGame* game = find_named_game(name.text())) return *game;
  std::vector<std::string_view> ids;
  for (const NamedGame& game : named_games()) ids.emplace_back(game.id);
  throw name.error(shown(name.text()) + " is unknown" + suggestion_or_choices(name.text(), ids));
}

Game read_named(const Field& field) {
  const Field name{field.node()->find("name"), "game"};
  const NamedGame& named = read_name(name);
  std::vector<std::string_view> keys = names_of(named.parameters);
  keys.insert(keys.begin(), "name");
  // The donation game has R, S, T and P as well, though they follow from its parameters.
  const bool adjustable = named.id == "donation";
  if (adjustable) keys.insert(keys.end(), rstp.begin(), rstp.end());
  const Section section(field, keys);
  section.required("name").note(named.id);
  std::vector<Value> values;
  for (const ParameterInfo& parameter : named.parameters) {
    const auto given = section.find(parameter.name);
    values.push_back(given ? read_value(*given, parameter) : take_default(section, parameter));
  }
  Game game;
  try {
    game = named.make(values);
  } catch (const Error& cause) {
    throw field.error(cause.what());
  }
  for (std::size_t outcome = 0; adjustable && outcome < rstp.size(); ++outcome) {
    if (const auto given = section.find(rstp[outcome])) {
      game.payoffs[0][outcome] = game.payoffs[1][game.seen_from(outcome, 1)] = read_payoff(*given);
    }
  }
  for (const auto& of_seat : game.payoffs) {
    for (const double payoff : of_seat) check_payoff(payoff, field);
  }
  game.name = named.id;
  return game;
}

Names read_action_names(const Field& field) {
  const std::vector<Field> items = field.items();
  if (items.size() < 2 || items.size() > limits::actions) {
    throw field.error(fmt::format("a seat has from 2 to {} actions, not {}", limits::actions,
                                  grouped(items.size())));
  }
  Names names;
  for (const Field& item : items) {
    if (std::find(names.begin(), names.end(), item.label()) != names.end()) {
      throw item.error(fmt::format("the action {} is repeated", shown(item.text())));
    }
    names.push_back(item.text());
  }
  return names;
}

/// How many lists enclose the first value.
std::size_t depth_of(const Node& node) {
  if (node.kind != Node::Kind::list || node.values.empty()) return 0;
  return 1 + depth_of(*node.values.front());
}

std::vector<Names> read_actions(const Field& field, const Field& payoffs) {
  const bool shared = depth_of(*field.node()) < 2;
  const std::size_t seats = shared ? std::max<std::size_t>(depth_of(*payoffs.node()), 3) - 1
                                   : field.node()->values.size();
  if (seats < 2 || seats > limits::seats) {
    throw field.error(fmt::format("a game has from 2 to {} seats, not {}", limits::seats, seats));
  }
  std::vector<Names> actions;
  if (shared) {
    actions.assign(seats, read_action_names(field));
  } else {
    for (const Field& seat : field.items()) actions.push_back(read_action_names(seat));
  }
  double outcomes = 1;
  for (const Names& names : actions) outcomes *= names.size();
  if (outcomes > limits::outcomes) {
    throw field.error(fmt::format("these make {} joint actions, and the limit is {}",
                                  grouped(outcomes), grouped(limits::outcomes)));
  }
  return actions;
}

/// Reads the part of the table in which the seats before `seat` have chosen. `backwards` says
/// which seats' actions are listed in the opposite order to the game's.
void read_payoffs(const Field& field, std::size_t seat, const std::vector<bool>& backwards,
                  Game& game) {
  const bool cell = seat == game.seats();
  const std::size_t wanted = cell ? game.seats() : game.actions[seat].size();
  if (!field.is_list() || field.node()->values.size() != wanted) {
    const std::size_t found = field.is_list() ? field.node()->values.size() : 1;
    throw field.error(fmt::format(
        "the table is ragged: this must be a list of {}, one {}, and it has {}{}", wanted,
        cell ? "payoff for each seat" : fmt::format("item for each action of seat {}", seat), found,
        cell && found > wanted ? "; a payoff takes a decimal point, not a comma" : ""));
  }
  const std::vector<Field> items = field.items();
  for (std::size_t i = 0; i < wanted; ++i) {
    if (cell) {
      game.payoffs[i].push_back(read_payoff(items[i]));
    } else {
      read_payoffs(items[backwards[seat] ? wanted - 1 - i : i], seat + 1, backwards, game);
    }
  }
}

Game read_table(const Field& field) {
  const Section section(field, {"name", "actions", "payoffs"});
  const Field payoffs = section.required("payoffs");
  Game game;
  if (const auto name = section.find("name")) game.name = name->label();
  game.actions = read_actions(section.required("actions"), payoffs);
  // Strategies take the first action to be C.
  std::vector<bool> backwards;
  for (Names& names : game.actions) {
    backwards.push_back(names == Names{"D", "C"});
    if (backwards.back()) std::swap(names[0], names[1]);
  }
  game.payoffs.resize(game.seats());
  read_payoffs(payoffs, 0, backwards, game);
  return game;
}

}  // namespace

Game read_game(const Field& field) {
  const Field map = field.is_scalar() ? field.as(long_form(field.node(), "name")) : field;
  if (map.node()->find("payoffs") || map.node()->find("actions")) return read_table(map);
  return map.node()->find("name") ? read_named(map) : read_rstp(map);
}

}  // namespace tourney::spec
