#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tourney/random.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "cli/flags.hpp"
#include "cli/shipped_specs.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"
#include "model/text/printable.hpp"
#include "os/interruption.hpp"
#include "os/standard_streams.hpp"
#include "output/wording.hpp"
#include "replay/by_hand/dialogue.hpp"
#include "run/entries/entries.hpp"
#include "run/slow/kept_moves.hpp"
#include "spec/players/entrant_index.hpp"

namespace tourney::host::cli {
namespace {

/// What messages call a spec that the command makes up.
constexpr const char* stand_in_file = "tourney play";

bool sets(const Arguments& arguments, std::string_view key) {
  const std::vector<std::string> settings = arguments.all("set");
  return std::any_of(settings.begin(), settings.end(), [&](const std::string& setting) {
    return setting.substr(0, setting.find_first_of("= ")) == key;
  });
}

/// A short match, with these items of `players`.
Document document_of(const std::vector<std::string>& players, const Arguments& arguments) {
  const std::string text = fmt::format(
      "{{players: [{}], pairings: [], reveal: [opponent-payoffs]{}}}", fmt::join(players, ", "),
      sets(arguments, "end_probability") ? "" : ", rounds: 20");
  return Document::parse(text, stand_in_file, arguments.all("set"));
}

std::string item_of(const std::string& word) {
  if (word.ends_with(".yaml")) throw SpecError("give a spec with --spec, as --spec " + word);
  return fmt::format("{{{}: {:?}}}", is_plugin(word) ? "files" : "strategy", word);
}

/// The items of the strategies with that tag which can play under these rules.
std::vector<std::string> members_of(const std::string& tag, Session& session, Arguments arguments) {
  std::erase_if(arguments.flags["set"],
                [](const std::string& setting) { return setting.starts_with("players"); });
  std::vector<std::string> items;
  std::string refusal;
  for (const auto& strategy : Catalogue(session.catalogue())) {
    if (strategy->id == tag) return {};
    if (std::count(strategy->tags.begin(), strategy->tags.end(), tag) == 0) continue;
    try {
      session.read(document_of({item_of(strategy->id)}, arguments), stand_in_file, {},
                   Searches::refused);
      items.push_back(item_of(strategy->id));
    } catch (const SpecError& error) {
      refusal = error.what();
    }
  }
  if (items.empty() && !refusal.empty()) throw SpecError(refusal);
  return items;
}

/// One item of `players` for each word or, with a session, for each member of a word that is a tag.
std::vector<std::string> items_of(const Arguments& arguments, Session* session) {
  if (arguments.words.empty()) {
    throw SpecError(
        "name an opponent, as in `tourney play tit-for-tat`, or ask for --hidden. `tourney list` "
        "shows the strategies");
  }
  std::vector<std::string> items;
  for (const std::string& word : arguments.words) {
    std::vector<std::string> more;
    if (session != nullptr) more = members_of(word, *session, arguments);
    if (more.empty()) more.push_back(item_of(word));
    for (std::string& item : more) {
      if (std::count(items.begin(), items.end(), item) == 0) items.push_back(std::move(item));
    }
  }
  return items;
}

/// The entrants that the words name, in their order. Without a spec, all were made for the words.
Group named_entrants(const Tournament& tournament, const Arguments& arguments) {
  const EntrantIndex index(tournament.entrants);
  Group named;
  const std::set<std::string> different(arguments.words.begin(), arguments.words.end());
  const bool repeats_a_name = different.size() < arguments.words.size();
  if (arguments.words.empty() || !(arguments.has("spec") || repeats_a_name)) {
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

Status play_in(Session& session, const Arguments& arguments) {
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

Status play(const Arguments& typed) {
  if (const auto spec = typed.value("spec")) {
    Session session(find_spec(*spec), typed.all("set"), 1);
    return play_in(session, typed);
  }
  Arguments arguments = typed;
  if (arguments.words.empty() && arguments.has("hidden")) arguments.words = {"classic"};
  // Only the plugins can say which words are tags.
  Session session(document_of(items_of(arguments, nullptr), arguments), 1);
  session.read(document_of(items_of(arguments, &session), arguments), stand_in_file,
               arguments.all("set"), Searches::refused);
  for (const Disqualification& fault : disqualified_before_play(session.spec())) {
    print_diagnostic(fmt::format("{} is left out: {}", fault.entrant, fault.cause));
  }
  return play_in(session, arguments);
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
