#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/commands/check_entries.hpp"
#include "cli/commands/check_plugin.hpp"
#include "cli/flags.hpp"
#include "cli/shipped_specs.hpp"
#include "cli/training.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"
#include "model/text/printable.hpp"
#include "output/game_table.hpp"
#include "output/wording.hpp"
#include "run/slow/kept_moves.hpp"
#include "train/pupil.hpp"

namespace tourney::host::cli {
namespace {

std::string amount(double count, const char* one, const char* many) {
  return fmt::format("{} {}", grouped(std::round(count)), std::round(count) == 1 ? one : many);
}

void print_games(const Spec& spec) {
  constexpr std::size_t most = 4;
  const std::vector<SweptGame> games = games_of(spec);
  for (std::size_t i = 0; i < std::min(games.size(), most); ++i) {
    std::string values;
    for (const auto& [key, value] : games[i].values) {
      values += fmt::format("{} {} = {}", values.empty() ? ", with" : ",", key, value);
    }
    fmt::print("\nThe game as it was read{}:\n", printable(values));
    GameTable(*games[i].game).print(stdout);
  }
  if (games.size() > most) {
    fmt::print("\nThe sweep has {}.\n", counted(games.size() - most, "more game"));
  }
}

/// Says that the spec is valid, and how much it asks to play.
void print_size(const std::string& file, const Spec& spec) {
  std::uint64_t entrants = 0;
  double pairings = 0;
  double matches = 0;
  double rounds = 0;
  double agent_moves = 0;
  bool capped = false;
  bool random_length = false;
  bool stops_early = false;
  for (const Tournament& tournament : spec.tournaments) {
    const Rules& rules = tournament.rules;
    const double own =
        static_cast<double>(tournament.repetitions * rules.episodes) * tournament.pairings.size();
    entrants = std::max<std::uint64_t>(entrants, tournament.entrants->size());
    pairings += tournament.pairings.size();
    matches += own;
    rounds += own * rules.mean_length();
    agent_moves += own * rules.mean_length() * rules.society.agents();
    capped |= tournament.precision.has_value();
    stops_early |= rules.until_stable > 0;
    random_length |= rules.end_probability > 0;
  }
  const char* about = random_length ? "about " : "";
  const std::size_t tournaments = spec.tournaments.size();
  fmt::print("{} is valid: {}{}", file,
             tournaments > 1 ? fmt::format("{} tournaments, ", tournaments) : "",
             counted(entrants, "entrant"));
  if (spec.is_society()) {
    fmt::print(".\nOver all its societies, the agents make at most {}.\n",
               amount(agent_moves, "move", "moves"));
  } else {
    fmt::print(", {}.\nIt has {}{} and {}{}.\n", amount(pairings, "pairing", "pairings"),
               capped ? "at most " : "", amount(matches, "match", "matches"),
               stops_early ? "at most " : about, amount(rounds, "round", "rounds"));
  }
  if (const double moves = slow_moves_in(spec); moves > 0) {
    fmt::print("In a run, slow players make {}{}, each with a call of its own.\n",
               capped || stops_early ? "at most " : about, amount(moves, "move", "moves"));
  }
}

Status check_spec(const Arguments& arguments) {
  if (arguments.has("strategy")) throw SpecError("--strategy is for a plugin, not for a spec");
  Session session = open_session(arguments, 0, Searches::allowed);
  const std::vector<Tournament>& tournaments = session.spec().tournaments;
  const bool searches = std::any_of(tournaments.begin(), tournaments.end(),
                                    [](const Tournament& one) { return one.train != nullptr; });
  if (searches) {
    train::space_of(session);
    objective_of(session, arguments);
  }
  print_size(arguments.words[0], session.spec());
  fmt::print("Conditions: {}.\n", printable(conditions(session.spec())));
  if (const std::string warning = exploring_warning(session.spec()); !warning.empty()) {
    fmt::print("{}\n", printable(warning));
  }
  if (searches)
    fmt::print(
        "It has `search`, so it is for `tourney train`, and the counts are those of its "
        "champion.yaml.\n");
  print_games(session.spec());
  announce_faulty_files(session.spec());
  return session.spec().inputs.entries.faults.empty() ? done : failed;
}

Status check(const Arguments& arguments) {
  const std::string& file = arguments.words[0];
  if (is_source_code(file)) {
    throw SpecError(file + " is source code; build it, and check the .so file");
  }
  if (is_plugin(file) ? arguments.words.size() > 1 : is_directory(find_spec(file))) {
    return check_entries(arguments);
  }
  if (arguments.words.size() > 1) {
    throw SpecError(
        "with two arguments, give a folder of entries or one entry, and then the contest's spec");
  }
  return is_plugin(file) ? check_plugin(arguments) : check_spec(arguments);
}

const bool offered = offer({
    .name = "check",
    .order = 90,
    .words = "FILE [SPEC]",
    .summary = "Validate a spec, test a plugin (.so or .py), or try a folder of entries.",
    .flags = {set_flag(), {"strategy", "ID", "Check only this strategy of the plugin.", true}},
    .examples = {"tourney check my-idea/build/my-idea.so", "tourney check tournament.yaml",
                 "tourney check entries/ contest.yaml",
                 "tourney check idea.so --set players.idea.table=CDDC --set game=chicken"},
    .run = check,
});

}  // namespace
}  // namespace tourney::host::cli
