#pragma once

#include <vector>

#include "model/spec.hpp"
#include "spec/players/entries.hpp"
#include "spec/sweep.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Reads a tournament for each combination of the sweep. `root` has no `sweep` of its own, and
/// `late_settings` are applied after each combination's values.
Spec resolve_tournaments(const NodePtr& root, const Sweep& sweep,
                         const std::vector<KeyOverride>& late_settings,
                         const PlayerSources& sources, Inputs inputs);

/// An item of `plugins`: a path, or `{file: mine.so, data: [weights.txt]}`.
struct PluginItem {
  Field file;
  std::vector<Field> data;
};
PluginItem read_plugin_item(const Field& item);

}  // namespace tourney::host
