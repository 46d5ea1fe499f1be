#include "spec/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "spec/field.hpp"
#include "spec/limits.hpp"
#include "spec/names.hpp"
#include "spec/number.hpp"
#include "spec/parameter.hpp"
#include "spec/roster.hpp"

namespace tourney::spec {
namespace {

namespace fs = std::filesystem;

// Shards are merged where the file may be missing, and then its name has to do.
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

std::shared_ptr<const StrategyInfo> pick_strategy(const Section& entry, const Sources& sources) {
  const Field id = entry.required("strategy").named("players");
  Catalogue builds = sources.strategies.builds(id.text());
  if (builds.empty()) throw id.error(sources.strategies.unknown(id.text()));
  if (const NodePtr plugin = entry.field().node()->find("plugin")) {
    const Field file(plugin, "plugin");
    const std::string cause =
        fmt::format("{} does not offer {}, which is in {}", shown(file.text()), shown(id.text()),
                    builds.front()->plugin.string());
    std::erase_if(builds, [&](const auto& b) { return !offered_by(*b, plugin, sources.folder); });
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

Entry make_entry(const NodePtr& node, const Sources& sources) {
  const Section section({node, "players"}, {"strategy", "name", "plugin", "params"}, "key",
                        ", as in {strategy: ID, params: {PARAMETER: VALUE}}");
  auto strategy = pick_strategy(section, sources);
  const Field name = section.get("name", strategy->id);
  return {node->with("name", name.node()), name.label(), std::move(strategy)};
}

bool needs_values(const StrategyInfo& info) {
  return std::any_of(info.parameters.begin(), info.parameters.end(),
                     [](const ParameterInfo& parameter) { return parameter.required; });
}

/// The strategies of `{tag, except}` that can enter without being given parameters.
std::vector<Entry> tagged_entries(const NodePtr& node, const Sources& sources) {
  const Section section({node, "players"}, {"tag", "except"});
  const Field tag = section.required("tag");
  const auto tags = sources.strategies.tags();
  Catalogue members = sources.strategies.tagged(tags[tag.choice(tags)]);
  for (const Field& id : section.list("except").items()) {
    const Catalogue builds = sources.strategies.builds(id.text());
    if (builds.empty()) throw id.error(sources.strategies.unknown(id.text()));
    std::erase_if(members, [&](const auto& member) { return member->id == builds.front()->id; });
  }
  std::vector<Entry> entries;
  for (const auto& member : members) {
    if (needs_values(*member)) continue;
    const NodePtr id = Node::scalar(member->id, node->place);
    entries.push_back({long_form(id, "strategy"), member->id, nullptr});
  }
  return entries;
}

/// The entries that the name in a key means. Names may hold dots, so the longest that fits is
/// taken, and `path` is left with what follows it.
std::vector<Entry*> entries_meant(const Setting& setting, std::vector<std::string>& path,
                                  std::vector<Entry>& entries) {
  for (std::size_t end = path.size() - 1; end > 1; --end) {
    std::string name = path[1];
    for (std::size_t i = 2; i < end; ++i) name += "." + path[i];
    std::map<Fit, std::vector<Entry*>> by_fit;
    for (Entry& entry : entries) by_fit[fit(name, entry.name, *entry.strategy)].push_back(&entry);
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
  for (const Entry& entry : entries) known.emplace_back(entry.name);
  throw key.error(unknown_player(path[1], known));
}

void apply(const Setting& setting, std::vector<Entry>& entries, const Sources& sources) {
  std::vector<std::string> path = setting.path();
  std::vector<Entry*> meant = entries_meant(setting, path, entries);
  const std::string key = path.front();
  const auto lacks = [&](const Entry* entry) {
    const auto names = names_of(entry->strategy->parameters);
    return std::find(names.begin(), names.end(), key) == names.end();
  };
  // In a group, those that have the parameter take it. If none has, reading it will say so.
  const bool none_has = std::all_of(meant.begin(), meant.end(), lacks);
  if (!none_has) std::erase_if(meant, lacks);
  if (!none_has || (key != "strategy" && key != "name" && key != "plugin" && key != "params")) {
    path.insert(path.begin(), "params");
  }
  for (Entry* entry : meant) *entry = make_entry(setting.put(entry->node, path), sources);
}

}  // namespace

std::vector<Entry> read_entries(const NodePtr& players, const std::vector<Setting>& settings,
                                const Sources& sources) {
  std::vector<Entry> listed;
  std::map<std::string, Place> names;
  std::size_t groups = 0;
  std::set<std::string> members;
  for (const Field& item : Field(players, "players").items()) {
    const bool bare_tag = !item.is_map() && sources.strategies.builds(item.text()).empty() &&
                          !sources.strategies.tagged(item.text()).empty();
    const NodePtr node = long_form(item.node(), bare_tag ? "tag" : "strategy");
    if (node->find("tag")) {
      if (++groups > limits::groups) {
        throw item.error(fmt::format("the limit is {} groups", grouped(limits::groups)));
      }
      for (Entry& entry : tagged_entries(node, sources)) {
        if (members.insert(entry.name).second) listed.push_back(std::move(entry));
      }
    } else {
      const std::string& name = listed.emplace_back(make_entry(node, sources)).name;
      const auto [first, fresh] = names.emplace(name, node->place);
      if (!fresh) throw repeated_name(name, first->second.text(), node->place.text());
    }
  }
  // A group's member gives way to an entry of the same name.
  std::vector<Entry> entries;
  for (Entry& entry : listed) {
    if (entry.strategy) {
      entries.push_back(std::move(entry));
    } else if (!names.contains(entry.name)) {
      entries.push_back(make_entry(entry.node, sources));
    }
  }
  if (entries.empty()) throw players->place.error("players: the list is empty");
  for (const Setting& setting : settings) apply(setting, entries, sources);
  return entries;
}

}  // namespace tourney::spec
