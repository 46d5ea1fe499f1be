#pragma once

#include "model/catalogue.hpp"
#include "plugin/plugins.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

/// Asks a worker what the plugins offer. One that will not load goes to `reject_plugin`.
Catalogue discover(const Plugins& plugins, Pool& pool);

/// The strategies in TOURNEY_PLUGIN_PATH and the bundled ones.
Catalogue discover();

}  // namespace tourney::host
