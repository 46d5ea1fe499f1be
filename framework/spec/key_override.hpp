#pragma once

#include <span>
#include <string>
#include <vector>

#include "spec/yaml/node.hpp"

namespace tourney::host {

/// A setting: a value for a dotted key, from `--set`, a sweep or the top level of the spec.
struct KeyOverride {
  std::string key;
  NodePtr value;

  /// From the KEY=VALUE of `--set`. The value is YAML.
  static KeyOverride parse(const std::string& text);

  /// The key's parts. `players.NAME.params.X` gives the same as `players.NAME.X`.
  [[nodiscard]] std::vector<std::string> path() const;
  /// The map keys that lead to its value. In `sweep.game.P`, they are `sweep` and `game.P`.
  [[nodiscard]] std::vector<std::string> steps() const;
  /// Whether it changes some players, as opposed to replacing the list. These settings wait until
  /// the strategies are known.
  [[nodiscard]] bool reaches_into_players() const { return key.starts_with("players."); }

  /// A copy of the spec with this setting applied.
  [[nodiscard]] NodePtr apply(const NodePtr& spec) const;
  /// The node, which may be missing, with the value put at the end of `steps`.
  [[nodiscard]] NodePtr put(const NodePtr& node, std::span<const std::string> steps) const;
};

}  // namespace tourney::host
