#include "spec/games/suite_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"

namespace tourney::host {
namespace {

std::vector<SuiteGame> read_random(const Section& suite, std::size_t points) {
  const std::uint64_t count = suite.get("count", "100").whole(1, limits::tournaments);
  const Field actions_field = suite.get("actions", "2");
  const std::size_t actions = actions_field.whole(2, limits::actions);
  const std::size_t seats = suite.get("seats", "2").whole(2, limits::seats);
  const std::uint64_t seed =
      suite.get("seed", "0").whole(0, std::numeric_limits<std::uint64_t>::max());
  const double outcomes = std::pow(actions, seats);
  if (outcomes > limits::outcomes) {
    throw actions_field.error(
        fmt::format("with {} seats, that passes the limit of {} joint actions", seats,
                    grouped(limits::outcomes)));
  }
  suite.field().check_limit(outcomes * static_cast<double>(seats * count * points),
                            limits::in_all::payoffs, "payoffs in all");
  std::vector<SuiteGame> games;
  games.reserve(count);
  for (std::uint64_t number = 1; number <= count; ++number) {
    games.push_back(random_game(seed, number, seats, actions));
  }
  return games;
}

std::vector<SuiteGame> read_named(const Section& suite, std::size_t points) {
  const Field name = suite.required("name");
  const std::size_t choice = name.choice({"ordinal", "conflict", "random"});
  if (choice == 2) return read_random(suite, points);
  return choice == 0 ? ordinal_games() : conflict_games();
}

/// A game's label is its name. Its place in the list is added where that is missing or shared.
std::vector<SuiteGame> read_listed(const Field& list, GameReader& reader, std::size_t points) {
  std::vector<SuiteGame> games;
  std::map<std::string, int> uses{{"game", 1}};
  double payoffs = 0;
  for (const Field& item : list.items()) {
    Game game = reader.read(item);
    if (!game.plain()) throw item.error("a suite takes no game with states, shocks or signals");
    if (!games.empty() && game.seats() != games.front().game.seats()) {
      throw item.error(fmt::format("this game has {} players, and the suite's first has {}",
                                   game.seats(), games.front().game.seats()));
    }
    payoffs += static_cast<double>(game.seats() * game.events() * points);
    list.check_limit(payoffs, limits::in_all::payoffs, "payoffs or more");
    std::string label = game.name.empty() ? "game" : game.name;
    ++uses[label];
    // A profit gain belongs to one market, and is not pooled.
    game.competitive_payoffs = game.monopoly_payoffs = {};
    games.push_back({std::move(label), std::move(game)});
  }
  if (games.empty()) throw list.error("the list is empty");
  for (std::size_t i = 0; i < games.size(); ++i) {
    if (uses[games[i].label] > 1) games[i].label += fmt::format("-{}", i + 1);
  }
  return games;
}

void keep_only(std::vector<SuiteGame>& games, const Field& field) {
  std::vector<std::string_view> labels;
  labels.reserve(games.size());
  for (const SuiteGame& game : games) labels.emplace_back(game.label);
  const auto found = std::find(labels.begin(), labels.end(), field.text());
  if (found == labels.end()) {
    throw field.error(fmt::format("the suite has no game {}; its first is {}{}",
                                  shown(field.text()), shown(labels.front()),
                                  suggestion(field.text(), labels)));
  }
  games = {games[found - labels.begin()]};
}

}  // namespace

NodePtr suite_long_form(const NodePtr& suite) {
  return long_form(suite, suite->kind == Node::Kind::list ? "games" : "name");
}

std::vector<SuiteGame> read_suite(const Section& spec, GameReader& games, std::size_t points) {
  const auto given = spec.find("suite");
  if (!given) return {};
  if (const auto game = spec.find("game")) {
    throw game->error("the spec has a `suite` too; give one game, or a suite of them");
  }
  if (const auto society = spec.find("society")) {
    throw society->error("a society plays one game, and cannot take a `suite`; sweep `game`");
  }
  const Field field = given->as(suite_long_form(given->node()));
  const Section suite(field,
                      {"name", "games", "count", "actions", "seats", "seed", "scale", "game"});
  const auto list = suite.find("games");
  if (list.has_value() == suite.find("name").has_value()) {
    throw field.error("give a `name` (ordinal, conflict or random) or else a list of `games`");
  }
  std::vector<SuiteGame> all = list ? read_listed(*list, games, points) : read_named(suite, points);
  const bool random = !list && normalised(suite.required("name").text()) == "random";
  for (const char* key : {"count", "actions", "seats", "seed"}) {
    const auto unused = suite.find(key);
    if (unused && !random) throw unused->error("only the suite `random` has this key");
  }
  if (const auto only = suite.find("game")) keep_only(all, *only);
  field.check_limit(static_cast<double>(all.size() * points), limits::tournaments, "tournaments");
  if (suite.get("scale", "true").flag()) {
    for (SuiteGame& one : all) scale_to_unit(one.game);
  }
  return all;
}

}  // namespace tourney::host
