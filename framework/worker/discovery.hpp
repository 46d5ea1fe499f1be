#pragma once

#include "model/catalogue.hpp"
#include "plugin/plugins.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

/// Asks a worker what the plugins offer. One that will not load goes to `reject_plugin`, or if it
/// is an entry to the faults of `entries`, which must then be given.
Catalogue discover(const Plugins& plugins, Pool& pool, EntryFiles* entries = nullptr);

/// The strategies in TOURNEY_PLUGIN_PATH and the bundled ones.
Catalogue discover();

}  // namespace tourney::host
