#include "spec/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <system_error>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "os/files.hpp"
#include "spec/input_files.hpp"
#include "spec/players/entry_files.hpp"
#include "spec/players/player_list.hpp"
#include "spec/players/program_reader.hpp"
#include "spec/resolver.hpp"
#include "spec/tournament_reader.hpp"
#include "spec/yaml/yaml.hpp"

namespace tourney::host {

namespace fs = std::filesystem;

namespace {

/// Adds the key's value in an item of `players`, or in each of its members. For `files` and
/// `command`, which other keys qualify, it adds the item.
void add_values(const NodePtr& item, const std::string& key, std::vector<NodePtr>& found) {
  if (NodePtr given = long_form(item, "strategy")->find(key))
    found.push_back(key == "files" || key == "command" ? item : given);
  for (const std::string_view rotation : rotation_keys) {
    for (const NodePtr& member : one_or_many(item->find(rotation))) add_values(member, key, found);
  }
}

/// Whether the key's value is items: those of `players`, a rotation's members, or one of them.
bool sets_items(std::string_view dotted) {
  if (!dotted.starts_with("players.")) return dotted == "players";
  dotted = dotted.substr(0, dotted.find_last_not_of(".0123456789") + 1);
  const std::string_view last = dotted.substr(dotted.rfind('.') + 1);
  return last == rotation_keys[0] || last == rotation_keys[1];
}

}  // namespace

struct Document::Parsed : TypedSpec {
  fs::path file;
  std::string text;

  /// Every value that the key, such as `strategy` or `plugin`, has in any item of `players` in any
  /// tournament.
  [[nodiscard]] std::vector<NodePtr> values_of(const std::string& key) const {
    std::vector<NodePtr> found;
    const auto search = [&](const std::string& dotted, const NodePtr& value) {
      if (sets_items(dotted)) {
        for (const NodePtr& item : one_or_many(value)) add_values(item, key, found);
      } else if (key != "files" && dotted.starts_with("players.") && dotted.ends_with("." + key)) {
        // No setting can change an item's `files`, so that would be a parameter's name.
        found.push_back(value);
      }
    };
    search("players", players());
    for (const KeyOverride& setting : late_settings) search(setting.key, setting.value);
    for (const Sweep::Axis& axis : sweep.axes()) {
      for (const NodePtr& value : axis.values) search(axis.key, value);
    }
    return found;
  }
};

namespace {

std::string read_spec(const fs::path& file) try {
  return read_file(file, limits::spec_bytes);
} catch (const std::system_error& error) {
  throw SpecError(
      fmt::format("{}: cannot read the spec: {}", file.string(), error.code().message()));
}

/// Takes the keys with a dot, such as `record.moves`, out of the top level of a spec.
std::vector<KeyOverride> take_dotted_keys(NodePtr& root) {
  std::vector<KeyOverride> dotted;
  for (std::size_t i = 0; i < root->keys.size(); ++i) {
    const std::string& key = root->keys[i]->text;
    if (key.find('.') != std::string::npos) dotted.push_back({key, root->values[i]});
    if (dotted.size() > limits::dotted_keys) {
      throw root->keys[i]->location.error(
          fmt::format("the limit is {} keys with a dot", limits::dotted_keys));
    }
  }
  for (const KeyOverride& setting : dotted) root = root->with(setting.key, nullptr);
  return dotted;
}

void refuse_repeat(const KeyOverride& dotted, NodePtr node) {
  for (const std::string& step : dotted.steps()) node = node ? node->find(step) : nullptr;
  if (!node) return;
  throw dotted.value->location.error(fmt::format("the key {} is repeated; it is also on line {}",
                                                 shown(dotted.key), node->location.line));
}

NodePtr without(const NodePtr& node, std::span<const std::string> steps) {
  const NodePtr inner = node->find(steps.front());
  if (!inner) return node;
  return node->with(steps.front(), steps.size() > 1 ? without(inner, steps.subspan(1)) : nullptr);
}

fs::path plugin_path(const NodePtr& typed, const fs::path& folder) {
  const Field field(typed, "plugins");
  std::error_code error;
  fs::path file = fs::canonical(folder / field.text(), error);
  if (!error && fs::is_regular_file(file, error)) return file;
  throw field.error(
      fmt::format("cannot open {}: {}{}", (folder / field.text()).lexically_normal().string(),
                  error ? error.message() : "it is not a file", relative_path_note(field)));
}

}  // namespace

Document Document::load(const fs::path& file, const std::vector<std::string>& overrides) {
  return parse(read_spec(file), file, overrides);
}

Document Document::parse(const std::string& text, const fs::path& file,
                         const std::vector<std::string>& overrides) {
  const SpecLocation start{std::make_shared<std::string>(file.string()), 1};
  NodePtr root = parse_yaml(text, start);
  if (root->kind == Node::Kind::null) throw start.error("the spec is empty; it needs `players`");
  return of(std::move(root), text, file, overrides);
}

Document Document::rewritten(NodePtr root, const std::vector<std::string>& overrides) const {
  return of(std::move(root), parsed_->text, parsed_->file, overrides);
}

Document Document::of(NodePtr root, const std::string& text, const fs::path& file,
                      const std::vector<std::string>& overrides) {
  const std::vector<KeyOverride> dotted = take_dotted_keys(root);
  for (const KeyOverride& setting : dotted) {
    if (setting.reaches_into_players()) continue;
    refuse_repeat(setting, root);
    root = setting.apply(root);
  }
  top_level(root, nullptr);

  auto parsed = std::make_shared<Parsed>();
  std::vector<KeyOverride> settings;
  for (const std::string& flag : overrides) {
    const KeyOverride& setting = settings.emplace_back(KeyOverride::parse(flag));
    if (!setting.reaches_into_players()) root = setting.apply(root);
  }
  parsed->file = file;
  parsed->folder = fs::absolute(file).parent_path();
  parsed->text = text;
  parsed->sweep = Sweep(root->find("sweep"), settings);
  // A dotted key acts like a --set, but is overridden by a sweep of the same key or by a --set of a
  // key that encloses it.
  for (const KeyOverride& setting : dotted) {
    const bool overruled =
        parsed->sweep.varies(setting) ||
        std::any_of(settings.begin(), settings.end(), [&](const KeyOverride& flag) {
          return setting.key.starts_with(flag.key + '.');
        });
    if (!overruled) parsed->late_settings.push_back(setting);
  }
  parsed->late_settings.insert(parsed->late_settings.end(), settings.begin(), settings.end());
  std::erase_if(parsed->late_settings, [&](const KeyOverride& setting) {
    return !setting.reaches_into_players() && !parsed->sweep.replaces(setting.key);
  });
  parsed->root = root->with("sweep", nullptr);
  Document document;
  document.parsed_ = std::move(parsed);
  return document;
}

const std::string& Document::text() const { return parsed_->text; }

const fs::path& Document::folder() const { return parsed_->folder; }

std::vector<fs::path> Document::plugin_files() const {
  std::vector<fs::path> files;
  const auto add = [&](const NodePtr& typed) {
    fs::path file = plugin_path(typed, parsed_->folder);
    if (std::find(files.begin(), files.end(), file) == files.end())
      files.push_back(std::move(file));
  };
  for (const NodePtr& typed : one_or_many(parsed_->root->find("plugins")))
    add(read_plugin_item({typed, "plugins"}).file.node());
  for (const NodePtr& typed : parsed_->values_of("plugin")) {
    // A bare name, such as `basic`, may pick one of the plugins that are found anyway.
    std::error_code ignored;
    if (typed->text.find('/') != std::string::npos ||
        fs::is_regular_file(parsed_->folder / typed->text, ignored)) {
      add(typed);
    }
  }
  return files;
}

std::multimap<fs::path, fs::path> Document::plugin_data() const {
  std::multimap<fs::path, fs::path> data;
  for (const NodePtr& typed : one_or_many(parsed_->root->find("plugins"))) {
    const PluginItem item = read_plugin_item({typed, "plugins"});
    for (const Field& file : item.data) {
      data.emplace(plugin_path(item.file.node(), parsed_->folder),
                   plugin_path(file.node(), parsed_->folder));
    }
  }
  for (const NodePtr& item : parsed_->values_of("files")) {
    if (!item->find("data")) continue;
    EntryFiles entries;
    match_entry_files(item, parsed_->folder, entries);
    for (const NodePtr& file : one_or_many(item->find("data"))) {
      const fs::path path = plugin_path(file, parsed_->folder);
      for (const std::string& entry : entries.matches.begin()->second) data.emplace(entry, path);
    }
  }
  return data;
}

EntryFiles Document::entry_files() const {
  EntryFiles entries;
  for (const NodePtr& item : parsed_->values_of("files")) {
    match_entry_files(item, parsed_->folder, entries);
  }
  return entries;
}

std::vector<std::string> Document::provided_ids() const {
  std::vector<std::string> ids;
  std::set<std::string> seen;
  std::vector<NodePtr> named = parsed_->values_of("strategy");
  for (NodePtr& tag : parsed_->values_of("tag")) named.push_back(std::move(tag));
  for (const NodePtr& typed : named) {
    const std::string& id = typed->text;
    // These are keys that lack a space after the colon, which `resolve` reports.
    if (id.starts_with("strategy:") || id.starts_with("tag:") || id.starts_with("files:")) continue;
    if (id.find(':') < id.find(' ') && seen.insert(normalised(id)).second) ids.push_back(id);
  }
  return ids;
}

Budget Document::budget() const { return read_budget(top_level(parsed_->root, nullptr)); }

std::vector<Program> Document::programs() const {
  std::vector<NodePtr> items = parsed_->values_of("command");
  // The others are values of `players.NAME.command`, and any of the items may have that name.
  const auto values = std::stable_partition(
      items.begin(), items.end(), [](const NodePtr& item) { return item->find("command"); });
  std::vector<Program> programs;
  const auto add = [&](const NodePtr& item) {
    programs.push_back(read_program(program_section({item, "players"}), parsed_->folder));
  };
  for (auto item = items.begin(); item != values; ++item) {
    add(*item);
    std::for_each(values, items.end(),
                  [&](const NodePtr& words) { add((*item)->with("command", words)); });
  }
  return programs;
}

bool Document::isolates() const { return read_isolate(top_level(parsed_->root, nullptr)); }

NodePtr Document::with_overrides() const {
  NodePtr root = parsed_->root;
  // As dotted keys, of which the last wins.
  for (const KeyOverride& setting : parsed_->late_settings) {
    if (!setting.reaches_into_players()) root = without(root, setting.steps());
    root = root->with(setting.key, nullptr)->with(setting.key, setting.value);
  }
  NodePtr sweep = Node::empty_map(root->location);
  for (const Sweep::Axis& axis : parsed_->sweep.axes()) {
    sweep = sweep->with(axis.key, Node::list(axis.values, root->location));
  }
  return sweep->keys.empty() ? root : root->with("sweep", sweep);
}

Spec Document::resolve(const Catalogue& catalogue, Inputs inputs) const {
  Spec spec = resolve_tournaments(*parsed_, catalogue, std::move(inputs));
  spec.name = parsed_->file.stem().string();
  spec.question = opening_comment(parsed_->text);
  return spec;
}

}  // namespace tourney::host
