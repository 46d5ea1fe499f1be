#pragma once

#include <filesystem>
#include <vector>

#include "model/spec.hpp"
#include "spec/sweep.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// A spec as it is typed and set, before anything is known of the strategies.
struct TypedSpec {
  /// Where its paths start.
  std::filesystem::path folder;
  /// Without its sweep.
  NodePtr root;
  Sweep sweep;
  /// The dotted keys and `--set` flags that reach into the players, or into a value that is swept.
  /// They are applied after each combination's values.
  std::vector<KeyOverride> late_settings;

  /// The value of `players` or, without one, the names in the populations of all its societies.
  /// Null if it has neither.
  [[nodiscard]] NodePtr players() const;
};

/// Reads a tournament for each combination of the sweep.
Spec resolve_tournaments(const TypedSpec& typed, const Catalogue& catalogue, Inputs inputs);

/// An item of `plugins`: a path, or `{file: mine.so, data: [weights.txt]}`.
struct PluginItem {
  Field file;
  std::vector<Field> data;
};
PluginItem read_plugin_item(const Field& item);

}  // namespace tourney::host
