#pragma once

#include "model/catalogue.hpp"
#include "plugin/plugins.hpp"
#include "worker/pool.hpp"

namespace tourney::run {

/// Asks a worker what the plugins offer. One that will not load goes to `reject_plugin`.
spec::Catalogue discover(const Plugins& plugins, Pool& pool);

/// The strategies in TOURNEY_PLUGIN_PATH and the bundled ones.
spec::Catalogue discover();

}  // namespace tourney::run
