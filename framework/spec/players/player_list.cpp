#include "spec/players/player_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/players/entrant_index.hpp"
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

std::shared_ptr<const StrategyInfo> pick_strategy(const Section& item,
                                                  const PlayerSources& sources) {
  const Field id = item.required("strategy").named("players");
  Catalogue matching = sources.strategies.with_id(id.text());
  if (matching.empty()) throw id.error(sources.strategies.unknown(id.text()));
  if (const NodePtr plugin = item.field().node()->find("plugin")) {
    const Field file(plugin, "plugin");
    const std::string cause =
        fmt::format("{} does not offer {}, which is in {}", shown(file.text()), shown(id.text()),
                    matching.front()->plugin.string());
    matching = sources.strategies.with_id(id.text(), [&](const StrategyInfo& info) {
      return offered_by(info, plugin, sources.files.folder());
    });
    if (matching.empty()) throw file.error(cause);
  }
  if (matching.front()->id != matching.back()->id &&
      matching.front()->plugin == matching.back()->plugin) {
    throw id.error(fmt::format("{} could be {} or {}", shown(id.text()),
                               shown(matching.front()->id), shown(matching.back()->id)));
  }
  if (matching.front()->plugin != matching.back()->plugin) {
    throw id.error(fmt::format("both {} and {} offer {}; pick one with `plugin: FILE`",
                               matching.front()->plugin.string(), matching.back()->plugin.string(),
                               shown(id.text())));
  }
  return matching.front();
}

/// Such as "the bundled grudger" or "the grudger of mine.so".
std::string described(const StrategyInfo& strategy, const PlayerSources& sources) {
  const auto& bundled = sources.files.inputs().bundled_plugins;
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
      index.with_id(id, [&](const StrategyInfo& info) { return !index.is_named(info); });
  if (outranked.empty()) return "";
  return fmt::format("{} is from {}, which is used in place of {}", id,
                     strategy.plugin.filename().string(), described(*outranked.front(), sources));
}

bool is_rotation(const Node& node) {
  return node.find(rotation_keys[0]) || node.find(rotation_keys[1]);
}

ListedPlayer make_rotation(const NodePtr& node, const PlayerSources& sources) {
  const Section section = rotation_section({node, "players"});
  if (node->find(rotation_keys[0]) && node->find(rotation_keys[1])) {
    throw section.field().error("its members play `in_turn` or `at_random`, not both");
  }
  const Field list = section.required(rotation_keys[node->find(rotation_keys[0]) ? 0 : 1]);
  ListedPlayer player{node, composed(section.required("name").label()), nullptr};
  // Each item is read alone, so that a player can be listed twice.
  for (const Field& item : list.items()) {
    if (is_rotation(*item.node()))
      throw item.error(
          "a member cannot have members of its own, so `in_turn` and `at_random` do not nest");
    if (item.node()->find("files"))
      throw item.error("`files` cannot be used inside `in_turn` or `at_random`");
    for (ListedPlayer& member :
         list_players(Node::list({item.node()}, item.node()->location), sources))
      player.members.push_back(std::move(member));
  }
  if (player.members.empty()) throw list.error("the list is empty");
  player.strategy = player.members.front().strategy;
  return player;
}

ListedPlayer make_program(const NodePtr& node, const PlayerSources& sources) {
  const Section section = program_section({node, "players"});
  const std::string id = read_program(section, sources.files.folder()).id;
  const Catalogue offered = sources.strategies.with_id(
      id, [&](const StrategyInfo& info) { return info.plugin.native() == id; });
  if (offered.empty())
    throw section.field().error(
        "a setting cannot change part of a `command`; give all its words, as a list");
  return {node, composed(section.required("name").label()), offered.front()};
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
    if (index.with_id(id.text()).empty() && !sources.files.inputs().old_journal) {
      throw id.error(index.unknown(id.text()));
    }
    const Catalogue excepted = index.with_id(id.text(), [&](const StrategyInfo& info) {
      return std::any_of(members.begin(), members.end(),
                         [&](const auto& member) { return member.get() == &info; });
    });
    if (excepted.empty()) continue;
    std::erase_if(members, [&](const auto& member) { return member->id == excepted.front()->id; });
  }
  std::erase_if(members, [](const auto& member) { return needs_values(*member); });
  return members;
}

/// The player for one of a tag's `members` with this id. A plugin that the spec names adds members
/// to a tag, but does not replace one that has the same id.
ListedPlayer tag_member(const std::string& id, const Catalogue& members,
                        const SpecLocation& location, const PlayerSources& sources) {
  const StrategyIndex& index = sources.strategies;
  const NodePtr node = long_form(Node::scalar(id, location), "strategy");
  Catalogue found;
  std::copy_if(members.begin(), members.end(), std::back_inserter(found),
               [&](const auto& member) { return member->id == id && !index.is_named(*member); });
  const Catalogue matching = index.with_id(id);
  if (found.size() != 1 || !index.is_named(*matching.front())) return listed_player(node, sources);
  const NodePtr plugin = Node::scalar(found.front()->plugin.stem(), location);
  ListedPlayer player = listed_player(node->with("plugin", plugin), sources, found.front());
  player.clash = fmt::format("the tag enters {}, not {}", described(*found.front(), sources),
                             described(*matching.front(), sources));
  return player;
}

/// Whether a bare word of `players` is a tag. An id wins over a tag. So does an alias, unless the
/// spec names a plugin with the tag and not the plugin with the alias.
bool is_tag(const std::string& word, const StrategyIndex& index) {
  const Catalogue members = index.tagged(word);
  if (members.empty()) return false;
  const Catalogue matching = index.with_id(word);
  if (matching.empty()) return true;
  return !index.is_named(*matching.front()) &&
         normalised(matching.front()->id) != normalised(word) &&
         std::any_of(members.begin(), members.end(),
                     [&](const auto& member) { return index.is_named(*member); });
}

/// An item of `players`, which may have the members of a tag or files, and the players that it
/// makes.
struct Item {
  NodePtr node;
  Catalogue members{};
  std::vector<std::string> files{};
  std::vector<ListedPlayer> expanded{};

  /// Adds a member of its group, with the noise that the group has.
  void add(ListedPlayer member) {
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
  auto named = sources.entries.name(files, [&](const auto& name) { return names.contains(name); });
  for (Item& item : items) {
    const SpecLocation& at = item.node->location;
    for (const std::string& file : item.files) {
      const auto entry = named.extract(file);
      if (!entry || !entry.mapped().strategy) continue;
      const auto& [name, strategy] = entry.mapped();
      const NodePtr node = long_form(Node::scalar(strategy->id, at), "strategy");
      item.add(listed_player(node->with("name", Node::scalar(name, at)), sources, strategy));
    }
  }
}

}  // namespace

Section player_section(const Field& item) {
  std::vector<std::string_view> keys(player_keys.begin(), player_keys.end());
  // An item with one of these two is read elsewhere. They are here for the hints.
  keys.insert(keys.end(), {"command", "files"});
  return {item, std::move(keys), "key", ", as in {strategy: ID, params: {PARAMETER: VALUE}}"};
}

Section rotation_section(const Field& item) {
  return {item, {"name", rotation_keys[0], rotation_keys[1]}};
}

ListedPlayer listed_player(const NodePtr& node, const PlayerSources& sources,
                           std::shared_ptr<const StrategyInfo> strategy) {
  if (is_rotation(*node)) return make_rotation(node, sources);
  if (node->find("command")) return make_program(node, sources);
  const Section section = player_section({node, "players"});
  if (!strategy) strategy = pick_strategy(section, sources);
  const Field name = section.get("name", strategy->id);
  ListedPlayer player{node->with("name", name.node()),
                      sources.files.inputs().old_journal ? name.label() : composed(name.label()),
                      std::move(strategy)};
  if (!node->find("plugin")) {
    player.clash = clash_of(node->find("strategy")->text, *player.strategy, sources);
  }
  return player;
}

std::vector<ListedPlayer> list_players(const NodePtr& players, const PlayerSources& sources) {
  std::vector<Item> items;
  std::map<std::string, SpecLocation> names;
  std::size_t groups = 0;
  for (const Field& item : Field(players, "players").items()) {
    const bool bare_tag = !item.is_map() && is_tag(item.text(), sources.strategies);
    const NodePtr node = long_form(item.node(), bare_tag ? "tag" : "strategy");
    if (node->find("files")) {
      items.push_back({.node = node, .files = sources.entries.files_of(node)});
    } else if (node->find("tag")) {
      if (++groups > limits::groups) {
        throw item.error(fmt::format("the limit is {} groups", grouped(limits::groups)));
      }
      items.push_back({.node = node, .members = members_of(node, sources)});
    } else {
      ListedPlayer player = listed_player(node, sources);
      const auto [first, inserted] = names.emplace(player.name, node->location);
      if (!inserted) throw repeated_name(player.name, first->second.text(), node->location.text());
      items.push_back({.node = node, .expanded = {std::move(player)}});
    }
  }
  // A tag's member is skipped if an item, or a member of an earlier tag, has the same name.
  for (Item& item : items) {
    for (const auto& member : item.members) {
      if (!names.emplace(composed(member->id), item.node->location).second) continue;
      item.add(tag_member(member->id, item.members, item.node->location, sources));
    }
  }
  expand_files(items, names, sources);
  std::vector<ListedPlayer> listed;
  for (Item& item : items) {
    std::move(item.expanded.begin(), item.expanded.end(), std::back_inserter(listed));
  }
  if (listed.empty()) throw players->location.error("players: the list is empty");
  return listed;
}

}  // namespace tourney::host
