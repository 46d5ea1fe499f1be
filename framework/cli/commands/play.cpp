#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tourney/random.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "cli/flags.hpp"
#include "cli/shipped_specs.hpp"
#include "model/error.hpp"
#include "model/number.hpp"
#include "model/printable.hpp"
#include "os/interruption.hpp"
#include "os/standard_streams.hpp"
#include "output/wording.hpp"
#include "replay/by_hand/dialogue.hpp"
#include "run/slow/kept_moves.hpp"
#include "spec/players/entrant_index.hpp"

namespace tourney::host::cli {
namespace {

bool sets(const Arguments& arguments, std::string_view key) {
  const std::vector<std::string> settings = arguments.all("set");
  return std::any_of(settings.begin(), settings.end(), [&](const std::string& setting) {
    return setting.substr(0, setting.find_first_of("= ")) == key;
  });
}

/// The spec of `--spec`, or else a short match against the strategies that are named.
Session session_for(const Arguments& arguments) {
  if (const auto spec = arguments.value("spec")) return {find_spec(*spec), arguments.all("set"), 1};
  if (arguments.words.empty() && !arguments.has("hidden")) {
    throw SpecError(
        "name an opponent, as in `tourney play tit-for-tat`, or ask for --hidden. `tourney list` "
        "shows the strategies");
  }
  std::string players = arguments.words.empty() ? "{tag: classic}" : "";
  for (auto word = arguments.words.begin(); word != arguments.words.end(); ++word) {
    if (word->ends_with(".yaml")) throw SpecError("give a spec with --spec, as --spec " + *word);
    if (std::find(arguments.words.begin(), word, *word) != word) continue;
    players += fmt::format("{{{}: {:?}}}, ", is_plugin(*word) ? "files" : "strategy", *word);
  }
  const std::string text =
      fmt::format("{{players: [{}], pairings: [], reveal: [opponent-payoffs]{}}}", players,
                  sets(arguments, "end_probability") ? "" : ", rounds: 20");
  const std::string file = "tourney play";
  return {Document::parse(text, file, arguments.all("set")), file, arguments.all("set"), 1};
}

/// The entrants that the words name, or all.
Group named_entrants(const Tournament& tournament, const Arguments& arguments) {
  const EntrantIndex index(tournament.entrants);
  Group named;
  if (arguments.words.empty() || (!arguments.has("spec") && arguments.has("hidden"))) {
    named.resize(index.size());
    std::iota(named.begin(), named.end(), 0);
    return named;
  }
  for (const std::string& word : arguments.words) {
    const Group group =
        index.group(is_plugin(word) ? std::filesystem::path(word).stem().string() : word);
    named.insert(named.end(), group.begin(), group.end());
  }
  return named;
}

/// One entrant for each seat but the user's.
Group opponents_from(Group named, const Rules& rules, bool hidden) {
  const std::size_t seats = rules.game.seats() - 1;
  if (hidden) {
    Group drawn;
    for (std::size_t seat = 0; seat < seats; ++seat) {
      drawn.push_back(named[tourney_random_word(~rules.seed, seat) % named.size()]);
    }
    return drawn;
  }
  if (named.size() == 1) named.resize(seats, named.front());
  if (named.size() == seats) return named;
  throw SpecError(fmt::format(
      "the game has room for {}, and there are {} to choose from. Name {}, or add --hidden to have "
      "the choice made at random",
      counted(seats, "opponent"), named.size(), seats > 1 ? "one for each seat" : "one"));
}

Status play(const Arguments& arguments) {
  Session session = session_for(arguments);
  keep_moves_in(session, {});
  const Tournament& tournament = session.spec().tournaments.front();
  Rules rules = tournament.rules;
  if (!sets(arguments, "seed")) rules.seed = std::random_device()() % 1'000'000;
  const std::uint32_t own_seat =
      parse_whole("--player", arguments.value("player").value_or("1"), 1, rules.game.seats()) - 1;
  const bool hidden = arguments.has("hidden");
  const Group named = named_entrants(tournament, arguments);

  std::vector<TaskEntrant> opponents;
  std::vector<std::string> names;
  std::string revelation;
  for (const std::uint32_t index : opponents_from(named, rules, hidden)) {
    const Entrant& entrant = (*tournament.entrants)[index];
    opponents.push_back(TaskEntrant::of(entrant));
    const std::size_t player = opponents.size() + (opponents.size() > own_seat ? 1 : 0);
    const bool alone = rules.game.seats() == 2;
    const std::string disguise = alone ? "opponent" : fmt::format("player {}", player);
    names.push_back(hidden ? disguise : alone ? entrant.name : disguise + ", " + entrant.name);
    revelation +=
        fmt::format("{} was {}. {}\n", alone ? "Your opponent" : fmt::format("Player {}", player),
                    entrant.name, entrant.strategy->summary);
  }
  fmt::print("{}\n",
             printable(fmt::format(
                 "The game is {}. You play against {}.", game_words(tournament),
                 hidden ? fmt::format("{} from {}",
                                      names.size() > 1 ? "opponents drawn" : "an opponent drawn",
                                      counted(named.size(), "candidate"))
                        : fmt::format("{}", fmt::join(names, " and ")))));
  names.insert(names.begin() + own_seat, "you");

  const DeferInterrupts deferred;
  HandMatch match(session.pool(), rules, std::move(opponents), own_seat);
  play_by_hand(match, names);
  fmt::print("\n{}To have the same luck again, add --set seed={}\n", printable_lines(revelation),
             rules.seed);
  if (const auto& failure = match.failure()) {
    std::fflush(stdout);
    print_diagnostic(fmt::format("{} faulted in round {}: {}",
                                 failure->seat >= 0 ? names.at(failure->seat) : "the match",
                                 failure->round + 1, failure->cause));
    return disqualified;
  }
  return DeferInterrupts::interrupted() ? interrupted : done;
}

const bool offered = offer({
    .name = "play",
    .order = 32,
    .words = "[STRATEGY...]",
    .summary = "Play a match by hand, against a named or a hidden opponent.",
    .flags = {{"hidden", "", "Draw the opponent from those named, and reveal it at the end."},
              {"spec", "SPEC", "Take the rules and the opponents from this spec."},
              set_flag(),
              {"player", "N", "Which player you are, from 1 (default: 1)."}},
    .examples = {"tourney play tit-for-tat", "tourney play --hidden",
                 "tourney play q-learner --set game=rock-paper-scissors --set rounds=50",
                 "tourney play --spec class.yaml --hidden"},
    .run = play,
});

}  // namespace
}  // namespace tourney::host::cli
