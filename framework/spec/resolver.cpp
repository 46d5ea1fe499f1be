#include "spec/resolver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "model/limits.hpp"
#include "model/suite.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/games/suite_reader.hpp"
#include "spec/players/player_reader.hpp"
#include "spec/players/player_settings.hpp"
#include "spec/tournament_reader.hpp"

namespace tourney::host {
namespace {

using Indices = std::vector<std::size_t>;

/// The values of a sweep as they were read, each taken from the first tournament that has it.
class SweptValues {
 public:
  explicit SweptValues(const Sweep& sweep) : sweep_(sweep), shown_(sweep.axes().size()) {
    for (const Sweep::Axis& axis : sweep.axes()) {
      resolved_.parts.push_back({.kind = ResolvedNode::Kind::list, .key = axis.key});
    }
  }

  std::vector<std::string> of(const Indices& indices, const ResolvedNode& tournament) {
    std::vector<std::string> texts;
    for (std::size_t axis = 0; axis < indices.size(); ++axis) {
      const std::vector<ResolvedNode>& values = resolved_.parts[axis].parts;
      if (indices[axis] == values.size()) add(axis, Spellings(tournament));
      texts.push_back(values[indices[axis]].yaml_line());
      // A spreadsheet would take a payoff of 1/3 for a date, and a chart for a label.
      const auto fraction = parse_fraction(texts.back());
      if (fraction && sweep_.axes()[axis].key.starts_with("game.")) {
        texts.back() = fmt::format("{}", fraction->value());
      }
    }
    return texts;
  }

  [[nodiscard]] const ResolvedNode& resolved() const { return resolved_; }

 private:
  void add(std::size_t axis, const Spellings& spellings) {
    std::vector<ResolvedNode>& values = resolved_.parts[axis].parts;
    const Field value(sweep_.axes()[axis].values[values.size()],
                      "sweep." + sweep_.axes()[axis].key);
    // A swept value that nothing read is overridden. `players` may be a tag, which is only
    // expanded.
    if (value.is_scalar() && sweep_.axes()[axis].key != "players" &&
        !spellings.has(*value.node())) {
      throw value.error("this has no effect, since another swept key or a --set overrides it");
    }
    const std::string text = values.emplace_back(spellings.respell(*value.node())).yaml_line();
    if (!shown_[axis].insert(text).second) throw value.error(shown(text) + " is repeated");
  }

  const Sweep& sweep_;
  ResolvedNode resolved_{.kind = ResolvedNode::Kind::map, .key = "sweep"};
  std::vector<std::set<std::string>> shown_;
};

/// The spec as one combination of the sweep has it.
struct Variant {
  NodePtr root;
  std::vector<KeyOverride> player_settings;
  /// The indices of the swept values that concern the players.
  Indices players_key;
};

Variant make_variant(const TypedSpec& typed, const Indices& indices) {
  Variant variant{typed.root, {}, {}};
  std::vector<KeyOverride> settings;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const Sweep::Axis& axis = typed.sweep.axes()[i];
    settings.push_back({axis.key, axis.values[indices[i]]});
    if (axis.key.starts_with("players")) variant.players_key.push_back(indices[i]);
  }
  settings.insert(settings.end(), typed.late_settings.begin(), typed.late_settings.end());
  // `game` comes before `game.P`, in whichever order they were typed.
  std::stable_sort(
      settings.begin(), settings.end(),
      [](const KeyOverride& a, const KeyOverride& b) { return a.path().size() < b.path().size(); });
  for (KeyOverride& setting : settings) {
    if (setting.reaches_into_players()) {
      variant.player_settings.push_back(std::move(setting));
    } else {
      variant.root = setting.apply(variant.root);
    }
  }
  return variant;
}

/// The swept values as they were typed, for a tournament that cannot be read.
std::vector<std::string> typed_values(const Sweep& sweep, const Indices& indices) {
  const ResolvedNode unread;
  std::vector<std::string> values;
  for (std::size_t axis = 0; axis < indices.size(); ++axis) {
    values.push_back(
        Spellings(unread).respell(*sweep.axes()[axis].values[indices[axis]]).yaml_line());
  }
  return values;
}

/// Adds the tournament of one combination of the sweep, or one for each game of its suite. Those
/// get the game's label as their only swept value.
void add_tournaments(Spec& spec, const Section& section, const EntrantIndex& entrants,
                     std::size_t points, GameReader& games) {
  const std::vector<SuiteGame> suite = read_suite(section, games, points);
  if (suite.empty()) {
    spec.tournaments.push_back(read_tournament(section, entrants, points, games, nullptr));
  }
  for (const SuiteGame& member : suite) try {
      spec.tournaments
          .emplace_back(read_tournament(section, entrants, points * suite.size(), games, &member))
          .sweep_values = {member.label};
    } catch (const SpecError& error) {
      throw SpecError(
          fmt::format("{} (in the suite's game {})", error.what(), shown(member.label)));
    }
}

/// `tournaments` is the size of the sweep. It adds to `clashes` the notices of
/// `Spec::name_clashes`.
EntrantIndex read_entrants(const Field& players, const std::vector<KeyOverride>& settings,
                           const PlayerSources& sources, std::size_t tournaments,
                           std::set<std::string>& clashes) {
  std::vector<ListedPlayer> listed = list_players(players.node(), sources);
  for (const KeyOverride& setting : settings) apply_player_setting(setting, listed, sources);
  for (const ListedPlayer& player : listed) {
    if (!player.clash.empty()) clashes.insert(player.clash);
  }
  return read_players(players, listed, tournaments, sources.files);
}

}  // namespace

NodePtr TypedSpec::players() const {
  if (NodePtr given = root->find("players")) return given;
  std::vector<NodePtr> names;
  std::set<std::string> seen;
  NodePtr first;
  const auto add_population = [&](const Indices& indices) {
    const NodePtr society = make_variant(*this, indices).root->find("society");
    const NodePtr population = society ? society->find("population") : nullptr;
    if (!population) return;
    if (!first) first = population;
    for (const NodePtr& name : population->keys.empty() ? population->values : population->keys) {
      if (seen.insert(name->text).second) names.push_back(name);
    }
  };
  add_population(sweep.combination(0));
  for (std::size_t axis = 0; axis < sweep.axes().size(); ++axis) {
    const auto& [key, values] = sweep.axes()[axis];
    if (key != "society" && key != "society.population") continue;
    for (Indices indices = sweep.combination(0); ++indices[axis] < values.size();)
      add_population(indices);
  }
  return first ? Node::list(std::move(names), first->location) : nullptr;
}

Spec resolve_tournaments(const TypedSpec& typed, const Catalogue& catalogue, Inputs inputs) {
  TypedSpec whole = typed;
  whole.root = typed.root->with("players", typed.players());
  const Sweep& sweep = typed.sweep;
  Spec spec;
  spec.inputs = std::move(inputs);
  const PlayerSources sources(catalogue, {typed.folder, spec.inputs});
  GameReader games(sources.files);
  std::set<std::string> clashes;
  for (const Sweep::Axis& axis : sweep.axes()) spec.sweep_keys.push_back(axis.key);
  SweptValues swept(sweep);
  std::map<Indices, EntrantIndex> entrants_by_key;
  ResolvedNode first;
  for (std::size_t number = 0; number < sweep.size(); ++number) {
    const Indices indices = sweep.combination(number);
    const Variant variant = make_variant(whole, indices);
    if (variant.root->expanded_size() * sweep.size() > limits::in_all::expanded_bytes) {
      throw typed.root->location.error(fmt::format(
          "written out for each of {} tournaments, the spec passes the limit of {} bytes",
          grouped(sweep.size()), grouped(limits::in_all::expanded_bytes)));
    }
    ResolvedNode resolved;
    const Section section = top_level(variant.root, &resolved);
    const std::size_t earlier = spec.tournaments.size();
    try {
      if (!entrants_by_key.contains(variant.players_key)) {
        entrants_by_key.emplace(variant.players_key,
                                read_entrants(section.required("players"), variant.player_settings,
                                              sources, sweep.size(), clashes));
      }
      add_tournaments(spec, section, entrants_by_key.at(variant.players_key), sweep.size(), games);
    } catch (const SpecError& error) {
      throw SpecError(error.what() + spec.tournament_suffix(typed_values(sweep, indices)));
    }
    const std::vector<std::string> values = swept.of(indices, resolved);
    for (Tournament& added : std::span(spec.tournaments).subspan(earlier)) {
      added.sweep_values.insert(added.sweep_values.begin(), values.begin(), values.end());
    }
    spec.budget = read_budget(section);
    // The session has used these two keys already. Reading them writes them to the resolved spec.
    read_isolate(section);
    for (const Field& item : section.list("plugins").items()) read_plugin_item(item);
    if (number == 0) {
      first = std::move(resolved);
    } else {
      first.keep_defaults_shared_with(resolved);
    }
  }
  if (!spec.sweep_keys.empty()) first.parts.push_back(swept.resolved());
  // Either every tournament has a game's label after its swept values, or none has.
  if (spec.tournaments.front().sweep_values.size() > spec.sweep_keys.size()) {
    spec.sweep_keys.emplace_back(suite_key);
  }
  spec.resolved = first.json();

  spec.name_clashes.assign(clashes.begin(), clashes.end());
  return spec;
}

PluginItem read_plugin_item(const Field& item) {
  const auto path = [](const Field& file) {
    file.resolve_as(std::filesystem::path(file.text()).lexically_normal());
    return file;
  };
  if (!item.is_map()) return {path(item), {}};
  const Section section(item, {"file", "data"});
  PluginItem plugin{path(section.required("file")), {}};
  for (const Field& file : section.list("data").items()) plugin.data.push_back(path(file));
  return plugin;
}

}  // namespace tourney::host
