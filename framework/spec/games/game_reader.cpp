#include "spec/games/game_reader.hpp"

#include <array>

#include "model/text/names.hpp"
#include "spec/games/gambit.hpp"
#include "spec/games/game_check.hpp"
#include "spec/games/named_games.hpp"
#include "spec/games/payoff_reader.hpp"
#include "spec/games/state_reader.hpp"
#include "spec/games/table_reader.hpp"
#include "spec/parameter.hpp"

namespace tourney::host {
namespace {

constexpr std::array<std::string_view, 4> rstp{"R", "S", "T", "P"};

Game read_rstp(const Field& field) {
  const Section section(field, {"name", "R", "S", "T", "P", "actions", "payoffs", "matrices"});
  PayoffReader reader;
  std::array<double, 4> payoffs{};
  for (std::size_t i = 0; i < rstp.size(); ++i) payoffs[i] = reader.read(section.required(rstp[i]));
  Game game = Game::dilemma(payoffs[0], payoffs[1], payoffs[2], payoffs[3]);
  game.fractions = reader.fractions();
  return game;
}

const NamedGame& read_name(const Field& name) {
  if (const NamedGame* game = find_named_game(name.text())) return *game;
  std::vector<std::string_view> ids;
  for (const NamedGame& game : named_games()) ids.emplace_back(game.id);
  if (names_game_file(name.text())) {
    throw name.error("a Gambit file has no parameters; write `game: FILE` alone");
  }
  throw name.error(shown(name.text()) + " is unknown" +
                   suggestion_or_choices(name.text(), ids, ", or a Gambit .nfg file"));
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
  section.required("name").resolve_as(named.id);
  PayoffReader reader;
  std::vector<Value> values;
  for (const ParameterInfo& parameter : named.parameters) {
    const auto given = section.find(parameter.name);
    values.push_back(given ? read_value(*given, parameter) : take_default(section, parameter));
    if (given) reader.keep_if_fraction(*given);
  }
  Game game;
  try {
    game = named.make(values);
  } catch (const SpecError& cause) {
    throw field.error(cause.what());
  }
  for (std::size_t outcome = 0; adjustable && outcome < rstp.size(); ++outcome) {
    if (const auto given = section.find(rstp[outcome])) {
      game.payoffs[0][outcome] = game.payoffs[1][game.seen_from(outcome, 1)] = reader.read(*given);
    }
  }
  for (const auto& of_seat : game.payoffs) {
    for (const double payoff : of_seat) check_payoff(payoff, field);
  }
  check_game(game, field);
  game.name = named.id;
  game.fractions = reader.fractions();
  return game;
}

}  // namespace

Game GameReader::read(const Field& field) {
  if (names_game_file(field.node()->text)) return read_gambit(field);
  const Field map = field.is_scalar() ? field.as(long_form(field.node(), "name")) : field;
  if (is_state_game(*map.node())) return read_state_game(map);
  for (const char* key : {"actions", "payoffs", "matrices"}) {
    if (map.node()->find(key)) return read_table(map, files_.inputs().old_journal);
  }
  return map.node()->find("name") ? read_named(map) : read_rstp(map);
}

const Game& GameReader::read_gambit(const Field& field) {
  const auto& [path, bytes] = files_.file(field);
  if (const auto known = parsed_.find(path); known != parsed_.end()) return known->second;
  const NodePtr table = parse_gambit(bytes, {std::make_shared<std::string>(path), 1});
  Game game = read_table({table, "game"}, false);
  game.name = std::filesystem::path(path).filename();
  return parsed_.emplace(path, std::move(game)).first->second;
}

}  // namespace tourney::host
