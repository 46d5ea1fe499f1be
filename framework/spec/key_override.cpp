#include "spec/key_override.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/games/named_games.hpp"
#include "spec/games/suite_reader.hpp"
#include "spec/yaml/yaml.hpp"

namespace tourney::host {

KeyOverride KeyOverride::parse(const std::string& text) {
  const SpecLocation flag{std::make_shared<std::string>("--set " + shown(text))};
  // The name of a family's member has an = of its own.
  std::size_t equals = text.find('=');
  if (text.find('[') < equals) equals = text.find('=', text.find(']'));
  if (equals == std::string::npos) throw flag.error("write it as KEY=VALUE, such as noise=0.05");
  std::string key = text.substr(0, equals);
  key.erase(key.find_last_not_of(' ') + 1);
  NodePtr value = parse_yaml(text.substr(equals + 1), flag);
  if (value->kind == Node::Kind::null) throw flag.error("the value is missing");
  return {std::move(key), std::move(value)};
}

std::vector<std::string> KeyOverride::path() const {
  std::vector<std::string> parts;
  boost::split(parts, key, [](char c) { return c == '.'; });
  if (parts.size() > limits::nesting || std::count(parts.begin(), parts.end(), "") > 0) {
    throw value->location.error(shown(key) + " is not a key");
  }
  if (reaches_into_players() && parts.size() > 3) {
    parts.erase(std::remove(parts.begin() + 2, parts.end() - 1, "params"), parts.end() - 1);
  }
  return parts;
}

std::vector<std::string> KeyOverride::steps() const {
  std::vector<std::string> parts = path();
  if (parts.size() == 1 || parts[0] != "sweep") return parts;
  return {"sweep", key.substr(key.find('.') + 1)};
}

NodePtr KeyOverride::apply(const NodePtr& spec) const {
  const std::vector<std::string> steps = this->steps();
  if (const NodePtr suite = spec->find("suite"); suite && steps.size() > 1 && steps[0] == "suite") {
    return put(spec->with("suite", suite_long_form(suite)), steps);
  }
  if (steps.size() == 1 || steps[0] != "game") return put(spec, steps);
  NodePtr game = spec->find("game");
  if (!game) game = Node::scalar(named_games().front().id, value->location);
  return put(spec->with("game", long_form(game, "name")), steps);
}

NodePtr KeyOverride::put(const NodePtr& node, std::span<const std::string> steps) const {
  if (steps.empty()) return value;
  if (node && node->kind == Node::Kind::list && !node->values.empty()) {
    std::vector<NodePtr> items = node->values;
    const std::string subject = value->location.text() + ": the index into a list in " + shown(key);
    NodePtr& item = items[parse_whole(subject, steps.front(), 0, items.size() - 1)];
    item = put(item, steps.subspan(1));
    return Node::list(std::move(items), node->location);
  }
  const NodePtr map =
      node && node->kind == Node::Kind::map ? node : Node::empty_map(value->location);
  NodePtr inner = map->find(steps.front());
  // `graph: lattice` is short for `graph: {name: lattice}`, and `mutants: 9` for a count.
  if (inner && inner->kind == Node::Kind::scalar) {
    if (steps.front() == "graph") inner = long_form(inner, "name");
    if (steps.front() == "mutants") inner = long_form(inner, "count");
  }
  return map->with(steps.front(), put(inner, steps.subspan(1)));
}

}  // namespace tourney::host
