#include "spec/players/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/parameter.hpp"
#include "spec/players/entrant_index.hpp"
#include "spec/players/entry_files.hpp"
#include "spec/players/program_reader.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

// Whether the file that `plugin:` names offers the strategy. Shards may be merged on a machine
// without the file, and then the paths are compared as text.
bool offered_by(const StrategyInfo& info, const NodePtr& plugin, const fs::path& folder) {
  const fs::path file = folder / plugin->text;
  std::error_code ignored;
  if (fs::is_regular_file(file, ignored)) return fs::equivalent(info.plugin, file, ignored);
  // What the two paths must end with: the typed one, without the dots that open it.
  std::string tail = fs::path(plugin->text).lexically_normal();
  tail.replace(0, tail.find_first_not_of("./"), 1, '/');
  return info.plugin.string().ends_with(tail) ||
         fs::path(info.plugin).replace_extension().string().ends_with(tail);
}

std::shared_ptr<const StrategyInfo> pick_strategy(const Section& entry,
                                                  const PlayerSources& sources) {
  const Field id = entry.required("strategy").named("players");
  Catalogue builds = sources.strategies.builds(id.text());
  if (builds.empty()) throw id.error(sources.strategies.unknown(id.text()));
  if (const NodePtr plugin = entry.field().node()->find("plugin")) {
    const Field file(plugin, "plugin");
    const std::string cause =
        fmt::format("{} does not offer {}, which is in {}", shown(file.text()), shown(id.text()),
                    builds.front()->plugin.string());
    builds = sources.strategies.builds(id.text(), [&](const StrategyInfo& info) {
      return offered_by(info, plugin, sources.folder);
    });
    if (builds.empty()) throw file.error(cause);
  }
  if (builds.front()->id != builds.back()->id && builds.front()->plugin == builds.back()->plugin) {
    throw id.error(fmt::format("{} could be {} or {}", shown(id.text()), shown(builds.front()->id),
                               shown(builds.back()->id)));
  }
  if (builds.front()->plugin != builds.back()->plugin) {
    throw id.error(fmt::format("both {} and {} offer {}; pick one with `plugin: FILE`",
                               builds.front()->plugin.string(), builds.back()->plugin.string(),
                               shown(id.text())));
  }
  return builds.front();
}

/// Such as "the bundled grudger" or "the grudger of mine.so".
std::string described(const StrategyInfo& strategy, const PlayerSources& sources) {
  const auto& bundled = sources.bundled_plugins;
  return std::count(bundled.begin(), bundled.end(), strategy.plugin.native()) > 0
             ? "the bundled " + strategy.id
             : fmt::format("the {} of {}", strategy.id, strategy.plugin.filename().string());
}

/// The notice that the strategy, from a plugin that the spec names, hides another. Empty if not.
std::string clash_of(const std::string& id, const StrategyInfo& strategy,
                     const PlayerSources& sources) {
  const StrategyIndex& index = sources.strategies;
  if (!index.is_named(strategy)) return "";
  const Catalogue outranked =
      index.builds(id, [&](const StrategyInfo& info) { return !index.is_named(info); });
  if (outranked.empty()) return "";
  return fmt::format("{} is from {}, which is used in place of {}", id,
                     strategy.plugin.filename().string(), described(*outranked.front(), sources));
}

bool is_rotation(const Node& node) {
  return node.find(rotation_keys[0]) || node.find(rotation_keys[1]);
}

PlayerEntry make_rotation(const NodePtr& node, const PlayerSources& sources) {
  const Section section({node, "players"}, {"name", rotation_keys[0], rotation_keys[1]});
  if (node->find(rotation_keys[0]) && node->find(rotation_keys[1])) {
    throw section.field().error("its members play `in_turn` or `at_random`, not both");
  }
  const Field list = section.required(rotation_keys[node->find(rotation_keys[0]) ? 0 : 1]);
  PlayerEntry entry{node, composed(section.required("name").label()), nullptr};
  // Each item is read alone, so that a player can be listed twice.
  for (const Field& item : list.items()) {
    if (is_rotation(*item.node()))
      throw item.error(
          "a member cannot have members of its own, so `in_turn` and `at_random` do not nest");
    if (item.node()->find("files"))
      throw item.error("`files` cannot be used inside `in_turn` or `at_random`");
    for (PlayerEntry& member :
         read_entries(Node::list({item.node()}, item.node()->location), {}, sources))
      entry.members.push_back(std::move(member));
  }
  if (entry.members.empty()) throw list.error("the list is empty");
  entry.strategy = entry.members.front().strategy;
  return entry;
}

PlayerEntry make_program(const NodePtr& node, const PlayerSources& sources) {
  const Section section = program_section({node, "players"});
  const std::string id = read_program(section, sources.folder).id;
  const Catalogue offered = sources.strategies.builds(
      id, [&](const StrategyInfo& info) { return info.plugin.native() == id; });
  if (offered.empty())
    throw section.field().error("its program was not loaded; write `command` in its item");
  return {node, composed(section.required("name").label()), offered.front()};
}

/// `strategy` is null unless the caller has already picked it.
PlayerEntry make_entry(const NodePtr& node, const PlayerSources& sources,
                       std::shared_ptr<const StrategyInfo> strategy = nullptr) {
  if (is_rotation(*node)) return make_rotation(node, sources);
  if (node->find("command")) return make_program(node, sources);
  const Section section({node, "players"},
                        {"strategy", "name", "plugin", "params", "from", "learning", "noise",
                         "perception_noise", "command", "files"},
                        "key", ", as in {strategy: ID, params: {PARAMETER: VALUE}}");
  if (!strategy) strategy = pick_strategy(section, sources);
  const Field name = section.get("name", strategy->id);
  PlayerEntry entry{node->with("name", name.node()),
                    sources.old_journal ? name.label() : composed(name.label()),
                    std::move(strategy)};
  if (!node->find("plugin")) {
    entry.clash = clash_of(node->find("strategy")->text, *entry.strategy, sources);
  }
  return entry;
}

bool needs_values(const StrategyInfo& info) {
  return std::any_of(info.parameters.begin(), info.parameters.end(),
                     [](const ParameterInfo& parameter) { return parameter.required; });
}

/// The strategies of `{tag, except}` that can enter without being given parameters.
Catalogue members_of(const NodePtr& node, const PlayerSources& sources) {
  const StrategyIndex& index = sources.strategies;
  const Section section({node, "players"}, {"tag", "except", "noise", "perception_noise"});
  const auto tags = index.tags();
  Catalogue members = index.tagged(tags[section.required("tag").choice(tags)]);
  for (const Field& id : section.list("except").items()) {
    // An old journal describes only the strategies that entered.
    if (index.builds(id.text()).empty() && !sources.old_journal) {
      throw id.error(index.unknown(id.text()));
    }
    const Catalogue excepted = index.builds(id.text(), [&](const StrategyInfo& info) {
      return std::any_of(members.begin(), members.end(),
                         [&](const auto& member) { return member.get() == &info; });
    });
    if (excepted.empty()) continue;
    std::erase_if(members, [&](const auto& member) { return member->id == excepted.front()->id; });
  }
  std::erase_if(members, [](const auto& member) { return needs_values(*member); });
  return members;
}

/// The entry for one of a tag's `members` with this id. A plugin that the spec names adds members
/// to a tag, but does not replace one that has the same id.
PlayerEntry member_entry(const std::string& id, const Catalogue& members,
                         const SpecLocation& location, const PlayerSources& sources) {
  const StrategyIndex& index = sources.strategies;
  const NodePtr node = long_form(Node::scalar(id, location), "strategy");
  Catalogue found;
  std::copy_if(members.begin(), members.end(), std::back_inserter(found),
               [&](const auto& member) { return member->id == id && !index.is_named(*member); });
  const Catalogue builds = index.builds(id);
  if (found.size() != 1 || !index.is_named(*builds.front())) return make_entry(node, sources);
  const NodePtr plugin = Node::scalar(found.front()->plugin.stem(), location);
  PlayerEntry entry = make_entry(node->with("plugin", plugin), sources, found.front());
  entry.clash = fmt::format("the tag enters {}, not {}", described(*found.front(), sources),
                            described(*builds.front(), sources));
  return entry;
}

/// Whether a bare word of `players` is a tag. An id wins over a tag. So does an alias, unless the
/// spec names a plugin with the tag and not the plugin with the alias.
bool is_tag(const std::string& word, const StrategyIndex& index) {
  const Catalogue members = index.tagged(word);
  if (members.empty()) return false;
  const Catalogue builds = index.builds(word);
  if (builds.empty()) return true;
  return !index.is_named(*builds.front()) && normalised(builds.front()->id) != normalised(word) &&
         std::any_of(members.begin(), members.end(),
                     [&](const auto& member) { return index.is_named(*member); });
}

/// The entries that the name in a key means. Names may hold dots, so the longest that fits is
/// taken, and `path` is left with what follows it.
std::vector<PlayerEntry*> entries_meant(const KeyOverride& setting, std::vector<std::string>& path,
                                        std::vector<PlayerEntry>& entries) {
  for (std::size_t end = path.size() - 1; end > 1; --end) {
    std::string name = path[1];
    for (std::size_t i = 2; i < end; ++i) name += "." + path[i];
    std::map<Fit, std::vector<PlayerEntry*>> by_fit;
    for (PlayerEntry& entry : entries)
      by_fit[fit(name, entry.name, *entry.strategy)].push_back(&entry);
    if (by_fit.empty() || by_fit.rbegin()->first == Fit::none) continue;
    path.erase(path.begin(), path.begin() + end);
    return by_fit.rbegin()->second;
  }
  const Field key(setting.value, setting.key);
  if (path.size() < 3) throw key.error("write the key as players.NAME.PARAMETER");
  if (path[1].find('[') != std::string::npos) {
    throw key.error("a family's members are set together, by the family's name");
  }
  std::vector<std::string_view> known;
  known.reserve(entries.size());
  for (const PlayerEntry& entry : entries) known.emplace_back(entry.name);
  throw key.error(unknown_player(path[1], known));
}

void apply(const KeyOverride& setting, std::vector<PlayerEntry>& entries,
           const PlayerSources& sources) {
  std::vector<std::string> path = setting.path();
  std::vector<PlayerEntry*> meant = entries_meant(setting, path, entries);
  const std::string key = path.front();
  const auto lacks = [&](const PlayerEntry* entry) {
    const auto names = names_of(entry->strategy->parameters);
    return std::find(names.begin(), names.end(), key) == names.end();
  };
  // Of a tag's members, those that have the parameter take it. If none has, `read_family` refuses.
  const bool none_has = std::all_of(meant.begin(), meant.end(), lacks);
  if (!none_has) std::erase_if(meant, lacks);
  const bool entry_key = key == "strategy" || key == "name" || key == "plugin" || key == "params" ||
                         key == "noise" || key == "perception_noise" || key == "from" ||
                         key == "learning" || key == "command" || key == rotation_keys[0] ||
                         key == rotation_keys[1];
  if (!none_has || !entry_key) {
    path.insert(path.begin(), "params");
  }
  const bool same_strategy = path.front() != "strategy" && path.front() != "plugin";
  for (PlayerEntry* entry : meant) {
    // `from: FOLDER` is short for a map, which a longer key reaches into.
    if (const NodePtr from = entry->node->find("from"); from && path.front() == "from") {
      entry->node = entry->node->with("from", long_form(from, "run"));
    }
    *entry = make_entry(setting.put(entry->node, path), sources,
                        same_strategy ? entry->strategy : nullptr);
  }
}

/// An item of `players`, which may have the members of a tag or files, and the entries that it
/// makes.
struct Item {
  NodePtr node;
  Catalogue members{};
  std::vector<std::string> files{};
  std::vector<PlayerEntry> expanded{};

  /// Adds a member of its group, with the noise that the group has.
  void add(PlayerEntry member) {
    for (const char* key : {"noise", "perception_noise"}) {
      if (const NodePtr noise = node->find(key)) member.node = member.node->with(key, noise);
    }
    expanded.push_back(std::move(member));
  }
};

/// Files are named last, so that none takes the name of another player. One that two patterns match
/// enters once.
void expand_files(std::vector<Item>& items, const std::map<std::string, SpecLocation>& names,
                  const PlayerSources& sources) {
  std::vector<std::string> files;
  for (const Item& item : items) files.insert(files.end(), item.files.begin(), item.files.end());
  if (files.empty()) return;
  auto named = sources.entries->name(files, [&](const auto& name) { return names.contains(name); });
  for (Item& item : items) {
    const SpecLocation& at = item.node->location;
    for (const std::string& file : item.files) {
      const auto entry = named.extract(file);
      if (!entry || !entry.mapped().strategy) continue;
      const auto& [name, strategy] = entry.mapped();
      const NodePtr node = long_form(Node::scalar(strategy->id, at), "strategy");
      item.add(make_entry(node->with("name", Node::scalar(name, at)), sources, strategy));
    }
  }
}

}  // namespace

std::vector<PlayerEntry> read_entries(const NodePtr& players,
                                      const std::vector<KeyOverride>& settings,
                                      const PlayerSources& sources) {
  std::vector<Item> items;
  std::map<std::string, SpecLocation> names;
  std::size_t groups = 0;
  for (const Field& item : Field(players, "players").items()) {
    const bool bare_tag = !item.is_map() && is_tag(item.text(), sources.strategies);
    const NodePtr node = long_form(item.node(), bare_tag ? "tag" : "strategy");
    if (node->find("files")) {
      items.push_back({.node = node, .files = sources.entries->files_of(node)});
    } else if (node->find("tag")) {
      if (++groups > limits::groups) {
        throw item.error(fmt::format("the limit is {} groups", grouped(limits::groups)));
      }
      items.push_back({.node = node, .members = members_of(node, sources)});
    } else {
      PlayerEntry entry = make_entry(node, sources);
      const auto [first, inserted] = names.emplace(entry.name, node->location);
      if (!inserted) throw repeated_name(entry.name, first->second.text(), node->location.text());
      items.push_back({.node = node, .expanded = {std::move(entry)}});
    }
  }
  // A tag's member is skipped if an entry, or a member of an earlier tag, has the same name.
  for (Item& item : items) {
    for (const auto& member : item.members) {
      if (!names.emplace(composed(member->id), item.node->location).second) continue;
      item.add(member_entry(member->id, item.members, item.node->location, sources));
    }
  }
  expand_files(items, names, sources);
  std::vector<PlayerEntry> entries;
  for (Item& item : items) {
    std::move(item.expanded.begin(), item.expanded.end(), std::back_inserter(entries));
  }
  if (entries.empty()) throw players->location.error("players: the list is empty");
  for (const KeyOverride& setting : settings) apply(setting, entries, sources);
  return entries;
}

}  // namespace tourney::host
