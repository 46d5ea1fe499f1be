#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tourney/abi.h>

#include <cstdio>
#include <map>
#include <utility>

#include "cli/command.hpp"
#include "cli/flags.hpp"
#include "model/error.hpp"
#include "model/text/names.hpp"
#include "model/text/printable.hpp"
#include "output/game_table.hpp"
#include "output/text_table.hpp"
#include "spec/games/named_games.hpp"
#include "spec/parameter.hpp"
#include "spec/players/strategy_index.hpp"
#include "worker/discovery.hpp"

namespace tourney::host::cli {
namespace {

using Texts = std::vector<std::string>;

constexpr auto left = TextTable::Align::left;

/// The letters that the summaries use.
constexpr std::string_view notation =
    "C is the first action (cooperate), and D the second (defect). R, S, T and P are a player's\n"
    "payoffs after CC, CD, DC and DD, with its own move first.";

std::string joined(const Texts& texts, std::string_view separator) {
  return fmt::to_string(fmt::join(texts, separator));
}

std::string default_of(const ParameterInfo& parameter) {
  const std::string text = value_text(parameter.fallback, parameter);
  return parameter.required ? "required" : text.empty() ? "none" : text;
}

Texts cells_of(const ParameterInfo& parameter) {
  return {parameter.name, default_of(parameter), range_text(parameter), parameter.help};
}

std::string needs_of(const StrategyInfo& strategy) {
  const std::map<std::uint32_t, std::string> words{
      {TOURNEY_NEEDS_TWO_PLAYERS, "two players"},
      {TOURNEY_NEEDS_TWO_ACTIONS, "two actions"},
      {TOURNEY_NEEDS_SAME_ACTIONS, "as many actions in each seat"},
      {TOURNEY_NEEDS_OPPONENT_PAYOFFS, "`reveal: [opponent-payoffs]`"}};
  Texts needs;
  for (const auto& [need, word] : words) {
    if ((strategy.needs & need) != 0) needs.push_back(word);
  }
  return joined(needs, ", ");
}

/// What is said of a strategy besides its summary and parameters, as "Label: text".
Texts facts_of(const StrategyInfo& strategy) {
  Texts facts;
  const auto add = [&](const char* label, const std::string& text) {
    if (!text.empty()) facts.push_back(fmt::format("{}: {}", label, text));
  };
  add("Source", strategy.source);
  add("Aliases", joined(strategy.aliases, ", "));
  add("Tags", joined(strategy.tags, ", "));
  add("Needs", needs_of(strategy));
  return facts;
}

/// Prints the words after a hanging title, in lines that fit a terminal.
void print_item(std::string_view title, std::string_view words) {
  constexpr std::size_t indent = 26;
  std::string heading = printable(title);
  const Texts lines = wrapped(printable(words), 100 - indent);
  if (heading.size() + 3 > indent || (lines.empty() && !heading.empty())) {
    fmt::print("  {}\n", std::exchange(heading, ""));
  }
  for (const std::string& line : lines) {
    fmt::print("  {:<{}}{}\n", std::exchange(heading, ""), indent - 2, line);
  }
}

void print_defaults(const std::vector<ParameterInfo>& parameters) {
  Texts defaults;
  for (const ParameterInfo& p : parameters) defaults.push_back(p.name + '=' + default_of(p));
  print_item("", joined(defaults, " "));
}

void print_parameters(const std::vector<ParameterInfo>& parameters) {
  if (parameters.empty()) return;
  TextTable table({{"parameter", left}, {"default", left}, {"values", left}, {"meaning", left}});
  for (const ParameterInfo& parameter : parameters) table.add(cells_of(parameter));
  fmt::print("\n");
  table.print(stdout);
}

std::map<std::filesystem::path, Catalogue> by_plugin(const Catalogue& catalogue) {
  std::map<std::filesystem::path, Catalogue> plugins;
  for (const auto& strategy : catalogue) plugins[strategy->plugin].push_back(strategy);
  return plugins;
}

void print_strategies(const Catalogue& catalogue) {
  for (const auto& [file, strategies] : by_plugin(catalogue)) {
    fmt::print("Strategies in {}\n", printable(file.string()));
    for (const auto& s : strategies) {
      print_item(s->id, s->source.empty() ? s->summary : s->summary + " [" + s->source + "]");
      print_defaults(s->parameters);
    }
    fmt::print("\n");
  }
}

void print_games() {
  fmt::print("Games, for `game: NAME`\n");
  for (const NamedGame& game : named_games()) {
    print_item(game.id, game.summary);
    print_defaults(game.parameters);
  }
}

void print_overview(const StrategyIndex& index) {
  print_strategies(index.all());
  fmt::print("Tags, for `players: [{{tag: NAME}}]`\n");
  for (const std::string_view tag : index.tags()) {
    print_item(tag, fmt::format("{} strategies", index.tagged(tag).size()));
  }
  fmt::print("\n");
  print_games();
  fmt::print("\n{}\n`tourney list NAME` says more about a strategy, a tag or a game.\n", notation);
}

void print_strategy(const StrategyInfo& strategy) {
  fmt::print("{}: {}\n\n", printable(strategy.id), printable(strategy.summary));
  for (const std::string& fact : facts_of(strategy)) fmt::print("  {}\n", printable(fact));
  fmt::print("  Plugin: {}\n", printable(strategy.plugin.string()));
  print_parameters(strategy.parameters);
}

void print_game(const NamedGame& named) {
  std::vector<Value> defaults;
  for (const ParameterInfo& parameter : named.parameters) defaults.push_back(parameter.fallback);
  const Game game = named.make(defaults);
  const Texts& actions = game.actions.front();
  fmt::print("{}: {}\n\n", named.id, named.summary);
  if (game.seats() > 2 || actions.size() > 3) {
    print_item("Actions", joined(actions, " "));
  } else {
    GameTable(game).print(stdout);
  }
  print_parameters(named.parameters);
}

/// Escapes what Markdown would take for a table's bar, a tag or emphasis, outside `code`.
std::string markdown(std::string_view text) {
  std::string escaped;
  bool code = false;
  for (const char c : printable_lines(text)) {
    if (c == '`') code = !code;
    if (c == '|' || (!code && (c == '<' || c == '*'))) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

void print_markdown(const Catalogue& catalogue) {
  fmt::print(
      "# Strategies\n\n"
      "The plugins describe themselves, and `tourney list --markdown > "
      "docs/reference/strategies.md` writes this page.\n[The spec reference](spec.md#players) says "
      "how to enter a strategy or a tag.\n\n{}\n",
      notation);
  for (const auto& [file, strategies] : by_plugin(catalogue)) {
    fmt::print("\n## Plugin `{}`\n", file.stem().string());
    for (const auto& strategy : strategies) {
      fmt::print("\n### {}\n\n{}\n", printable(strategy->id), markdown(strategy->summary));
      if (const Texts facts = facts_of(*strategy); !facts.empty()) {
        fmt::print("\n- {}\n", markdown(joined(facts, "\n- ")));
      }
      if (strategy->parameters.empty()) continue;
      fmt::print("\n| Parameter | Default | Values | Meaning |\n|---|---|---|---|\n");
      for (const ParameterInfo& parameter : strategy->parameters) {
        for (const std::string& cell : cells_of(parameter)) fmt::print("| {} ", markdown(cell));
        fmt::print("|\n");
      }
    }
  }
}

/// The strategies of a file or of a provided id, or else all that can be found.
Catalogue discover(const std::string& name, bool is_file) {
  if (!is_file && name.find(':') == std::string::npos) return host::discover();
  const Plugins plugins = is_file ? Plugins({name}, {}, false) : Plugins({}, {name}, false);
  Pool pool(plugins, 1);
  return discover(plugins, pool);
}

Status list(const Arguments& arguments) {
  const std::string name = arguments.words.empty() ? "" : arguments.words.front();
  const bool is_file = name.find('/') != std::string::npos || is_plugin(name);
  const StrategyIndex index(discover(name, is_file));
  const Catalogue matching = index.with_id(name);
  const Catalogue chosen = name.empty() || is_file ? index.all()
                           : matching.empty()      ? index.tagged(name)
                                                   : matching;
  const NamedGame* game = find_named_game(name);
  if (chosen.empty() && game != nullptr) {
    print_game(*game);
  } else if (chosen.empty() && name == "games") {
    print_games();
  } else if (chosen.empty() && !name.empty() && !is_file) {
    throw SpecError(index.unknown(name));
  } else if (arguments.has("markdown")) {
    print_markdown(chosen);
  } else if (name.empty()) {
    print_overview(index);
  } else if (matching.empty()) {
    print_strategies(chosen);
  } else {
    for (const auto& strategy : matching) print_strategy(*strategy);
  }
  return done;
}

const bool offered = offer({
    .name = "list",
    .order = 20,
    .words = "[NAME]",
    .summary = "List the strategies, tags and games, or describe one of them or a plugin file.",
    .flags = {{"markdown", "", "Write the strategies as a reference page."}},
    .examples = {"tourney list cjal", "tourney list learners", "tourney list games",
                 "tourney list ./my_strategy.so"},
    .run = list,
});

}  // namespace
}  // namespace tourney::host::cli
