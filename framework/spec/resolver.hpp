#pragma once

#include <vector>

#include "spec/entries.hpp"
#include "spec/spec.hpp"
#include "spec/sweep.hpp"

namespace tourney::spec {

/// Reads a tournament for each combination of the sweep. `root` has no `sweep` of its own, and
/// `late_settings` are the `--set` flags that are still to be made.
Spec resolve_tournaments(const NodePtr& root, const Sweep& sweep,
                         const std::vector<Setting>& late_settings, const Sources& sources,
                         Inputs inputs);

}  // namespace tourney::spec
