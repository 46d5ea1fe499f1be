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
#include "spec/players/source_reader.hpp"
#include "spec/series.hpp"
#include "spec/training/training_reader.hpp"

namespace tourney::host {
namespace {

/// A parameter in which the members of a family differ.
struct Axis {
  std::size_t parameter = 0;
  std::vector<Value> values;
};

/// A listed player with its parameters read. Without axes it is one entrant.
struct Family {
  Entrant prototype;
  std::vector<Axis> axes{};
  std::size_t size = 1;
  std::optional<SourceReader> from{};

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

OwnNoise read_own_noise(const Section& item) {
  const auto chance = [&](std::string_view key) {
    const auto field = item.find(key);
    return field ? std::optional(field->real(0, 1)) : std::nullopt;
  };
  return {chance("noise"), chance("perception_noise")};
}

/// The value of a parameter that the spec leaves out, if a recorded learner had another than the
/// default.
std::optional<Value> inherited(const Family& family, const Section& params,
                               const ParameterInfo& parameter) {
  if (!family.from || params.find(parameter.name)) return std::nullopt;
  const auto text = family.from->recorded(parameter.name);
  if (!text || (!parameter.required && *text == value_text(parameter.fallback, parameter)))
    return std::nullopt;
  return read_value(params.get(parameter.name, *text), parameter);
}

/// The entrant with its name and strategy, and no parameters yet.
Entrant prototype_of(const Section& section, const ListedPlayer& player) {
  section.required("name").resolve_as(player.name);
  return {player.name, "", player.strategy, {}, player.node->location.text()};
}

Family read_family(const Field& field, const ListedPlayer& player, const EntrantLimit& left,
                   const InputFiles& files) {
  const bool program = player.node->find("command") != nullptr;
  const Section section = program ? program_section(field) : player_section(field);
  Family family{prototype_of(section, player)};
  family.prototype.noise = read_own_noise(section);
  if (program) {
    read_program(section, {});  // This writes its keys to the resolved spec.
    return family;
  }
  const std::vector<ParameterInfo>& parameters = player.strategy->parameters;
  section.required("strategy").resolve_as(player.strategy->id);
  if (const auto plugin = section.find("plugin")) {
    plugin->resolve_as(std::filesystem::path(plugin->text()).lexically_normal());
  }
  if (const auto learning = section.find("learning")) family.prototype.learning = learning->flag();
  if (const auto from = section.find("from")) family.from.emplace(*from, family.prototype, files);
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

/// The items of a list in the spec, with these players as their nodes.
std::vector<Field> items_of(const Field& list, const std::vector<ListedPlayer>& listed) {
  std::vector<NodePtr> nodes;
  nodes.reserve(listed.size());
  for (const ListedPlayer& player : listed) nodes.push_back(player.node);
  return list.as(Node::list(nodes, list.node()->location)).items();
}

Family read_rotation(const Field& field, const ListedPlayer& player, const InputFiles& files) {
  constexpr std::size_t most_members = 10'000;
  const Section section = rotation_section(field);
  Rotation rotation{{}, section.find(rotation_keys[1]).has_value()};
  const auto items =
      items_of(section.required(rotation_keys[rotation.at_random ? 1 : 0]), player.members);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const EntrantLimit left{most_members - rotation.members.size(),
                            fmt::format("the limit is {} members", grouped(most_members))};
    add_members(read_family(items[i], player.members[i], left, files), rotation.members);
    const Entrant& member = rotation.members.back();
    if (member.searched || member.noise != OwnNoise{}) {
      throw items[i].error("a member cannot have `search` or a noise of its own");
    }
  }
  Family family{prototype_of(section, player)};
  family.prototype.parameters = rotation.members.front().parameters;
  family.prototype.rotation = std::make_shared<const Rotation>(std::move(rotation));
  return family;
}

}  // namespace

EntrantIndex read_players(const Field& players, const std::vector<ListedPlayer>& listed,
                          std::size_t tournaments, const InputFiles& files) {
  const std::vector<Field> items = items_of(players, listed);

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
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const Family& family = families.emplace_back(listed[i].members.empty()
                                                     ? read_family(items[i], listed[i], left, files)
                                                     : read_rotation(items[i], listed[i], files));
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
