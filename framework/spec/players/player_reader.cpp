#include "spec/players/player_reader.hpp"

#include <fmt/format.h>
#include <tourney/abi.h>

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/parameter.hpp"
#include "spec/players/program_reader.hpp"
#include "spec/series.hpp"
#include "spec/training_reader.hpp"

namespace tourney::host {
namespace {

/// A parameter in which the members of a family differ.
struct Axis {
  std::size_t parameter = 0;
  std::vector<Value> values;
};

/// An entry with its parameters read. Without axes it is one entrant.
struct Family {
  Entrant prototype;
  std::vector<Axis> axes;
  std::size_t size = 1;
  std::optional<SourceReader> from;

  /// An upper bound on the bytes of its members' names and text parameters.
  [[nodiscard]] double bytes() const {
    double each = prototype.name.size();
    for (const Value& value : prototype.parameters) each += value.text.size();
    for (const Axis& axis : axes) {
      for (const Value& value : axis.values) each += 2.0 * value.text.size() / axis.values.size();
    }
    return each * size;
  }
};

/// How many more entrants the limits allow, and the error for more.
struct EntrantLimit {
  std::size_t entrants;
  std::string message;
};

std::vector<Value> read_axis(const Field& field, const ParameterInfo& parameter,
                             const SeriesOptions& options) {
  const std::vector<Field> items = read_series(field, options);
  const bool listed = field.node()->find("each") != nullptr;
  std::vector<Value> values;
  values.reserve(items.size());
  std::unordered_set<std::string> seen;
  for (const Field& item : items) {
    values.push_back(read_value(item, parameter));
    if (listed && !seen.insert(value_text(values.back(), parameter)).second) {
      throw item.error(shown(value_text(values.back(), parameter)) + " is repeated");
    }
  }
  return values;
}

OwnNoise read_own_noise(const Section& entry) {
  const auto chance = [&](std::string_view key) {
    const auto field = entry.find(key);
    return field ? std::optional(field->real(0, 1)) : std::nullopt;
  };
  return {chance("noise"), chance("perception_noise")};
}

/// The value of a parameter that the entry leaves out, if a recorded learner had another than the
/// default.
std::optional<Value> inherited(const Family& family, const Section& params,
                               const ParameterInfo& parameter) {
  if (!family.from || params.find(parameter.name)) return std::nullopt;
  const auto text = family.from->recorded(parameter.name);
  if (!text || (!parameter.required && *text == value_text(parameter.fallback, parameter)))
    return std::nullopt;
  return read_value(params.get(parameter.name, *text), parameter);
}

Family read_program_entrant(const Section& section, const PlayerEntry& entry) {
  read_program(section, {});
  section.required("name").resolve_as(entry.name);
  Family family;
  family.prototype = {entry.name, "", entry.strategy, {}, entry.node->location.text()};
  family.prototype.noise = read_own_noise(section);
  return family;
}

Family read_family(const Field& field, const PlayerEntry& entry, const EntrantLimit& left,
                   const PolicyFolders& folders) {
  if (entry.node->find("command")) return read_program_entrant(program_section(field), entry);
  const Section section(field, {"strategy", "name", "plugin", "params", "from", "learning", "noise",
                                "perception_noise"});
  const std::vector<ParameterInfo>& parameters = entry.strategy->parameters;
  section.required("strategy").resolve_as(entry.strategy->id);
  if (const auto plugin = section.find("plugin")) {
    plugin->resolve_as(std::filesystem::path(plugin->text()).lexically_normal());
  }
  Family family;
  section.required("name").resolve_as(entry.name);
  family.prototype = {entry.name, "", entry.strategy, {}, entry.node->location.text()};
  family.prototype.noise = read_own_noise(section);
  if (const auto learning = section.find("learning")) family.prototype.learning = learning->flag();
  if (const auto from = section.find("from")) family.from.emplace(*from, family.prototype, folders);
  const Section params(section.map("params").named("players." + family.prototype.name),
                       names_of(parameters), "parameter");
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const ParameterInfo& parameter = parameters[i];
    Value& value = family.prototype.parameters.emplace_back();
    if (auto recorded = inherited(family, params, parameter)) {
      value = std::move(*recorded);
      continue;
    }
    if (!params.find(parameter.name) && !parameter.required) {
      value = parameter.omit_default ? parameter.fallback : take_default(params, parameter);
      continue;
    }
    const Field given = params.required(parameter.name);
    const bool text = parameter.type == TOURNEY_TEXT;
    if (is_search(*given.node(), text && parameter.choices.empty())) {
      value = read_search(given, i, family.prototype);
    } else if (given.is_map() && (!text || is_series(*given.node()))) {
      const SeriesOptions options{parameter.type == TOURNEY_REAL, left.entrants / family.size,
                                  left.message};
      family.axes.push_back({i, read_axis(given, parameter, options)});
      family.size *= family.axes.back().values.size();
    } else if (given.is_list() && (!text || !parameter.choices.empty())) {
      throw given.error("it takes one value; for a player with each, write {each: [...]}");
    } else {
      value = read_value(given, parameter);
    }
  }
  if (family.size > left.entrants) throw field.error(left.message);
  return family;
}

/// The first axis changes slowest.
void add_members(const Family& family, std::vector<Entrant>& entrants) {
  const std::size_t first = entrants.size();
  for (std::size_t member = 0; member < family.size; ++member) {
    Entrant& entrant = entrants.emplace_back(family.prototype);
    if (family.axes.empty()) continue;
    entrant.family = entrant.name;
    std::size_t stride = family.size;
    char separator = '[';
    for (const Axis& axis : family.axes) {
      const ParameterInfo& parameter = entrant.strategy->parameters[axis.parameter];
      stride /= axis.values.size();
      const Value& value = axis.values[member / stride % axis.values.size()];
      entrant.parameters[axis.parameter] = value;
      (entrant.name += separator).append(parameter.name) += '=';
      entrant.name += value_text(value, parameter);
      separator = ',';
    }
    entrant.name += ']';
    // A text parameter may have several lines, but a name must be one line.
    std::replace_if(
        entrant.name.begin(), entrant.name.end(), [](unsigned char c) { return c < ' '; }, ' ');
  }
  for (std::size_t i = first; family.from && i < entrants.size(); ++i) {
    entrants[i].from = family.from->source_of(entrants[i]);
  }
}

/// The items of a list in the spec, with these entries as their nodes.
std::vector<Field> items_of(const Field& list, const std::vector<PlayerEntry>& entries) {
  std::vector<NodePtr> nodes;
  nodes.reserve(entries.size());
  for (const PlayerEntry& entry : entries) nodes.push_back(entry.node);
  return list.as(Node::list(nodes, list.node()->location)).items();
}

Family read_rotation(const Field& field, const PlayerEntry& entry, const PolicyFolders& folders) {
  constexpr std::size_t most_members = 10'000;
  const Section section(field, {"name", rotation_keys[0], rotation_keys[1]});
  section.required("name").resolve_as(entry.name);
  Rotation rotation{{}, section.find(rotation_keys[1]).has_value()};
  const auto items =
      items_of(section.required(rotation_keys[rotation.at_random ? 1 : 0]), entry.members);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const EntrantLimit left{most_members - rotation.members.size(),
                            fmt::format("the limit is {} members", grouped(most_members))};
    add_members(read_family(items[i], entry.members[i], left, folders), rotation.members);
    const Entrant& member = rotation.members.back();
    if (member.searched || member.noise != OwnNoise{}) {
      throw items[i].error("a member cannot have `search` or a noise of its own");
    }
  }
  Family family;
  family.prototype = {entry.name, "", entry.strategy, rotation.members.front().parameters,
                      entry.node->location.text()};
  family.prototype.rotation = std::make_shared<const Rotation>(std::move(rotation));
  return family;
}

}  // namespace

EntrantIndex read_players(const Field& players, const std::vector<PlayerEntry>& entries,
                          std::size_t tournaments, const PolicyFolders& folders) {
  const std::vector<Field> items = items_of(players, entries);

  const std::size_t most = std::min(limits::entrants, limits::in_all::entrants / tournaments);
  const double most_bytes =
      std::min(limits::entrant_bytes, limits::in_all::entrant_bytes / tournaments);
  const std::string each = most < limits::entrants
                               ? fmt::format(" in each of {} tournaments", grouped(tournaments))
                               : "";
  EntrantLimit left{most,
                    fmt::format("this passes the limit of {} entrants{}; {{sample: N, from: A, "
                                "to: B}} takes part of a large family",
                                grouped(most), each)};
  std::vector<Family> families;
  double bytes = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Family& family = families.emplace_back(
        entries[i].members.empty() ? read_family(items[i], entries[i], left, folders)
                                   : read_rotation(items[i], entries[i], folders));
    left.entrants -= family.size;
    bytes += family.bytes();
    if (bytes > most_bytes) {
      throw items[i].error(fmt::format("the names and parameters pass the limit of {} bytes{}",
                                       grouped(most_bytes), each));
    }
  }
  auto entrants = std::make_shared<std::vector<Entrant>>();
  entrants->reserve(most - left.entrants);
  for (const Family& family : families) add_members(family, *entrants);
  return EntrantIndex(std::move(entrants));
}

}  // namespace tourney::host
