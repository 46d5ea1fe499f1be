#pragma once

#include "cli/command.hpp"

namespace tourney::host::cli {

/// The half of `tourney check` that takes a plugin.
Status check_plugin(const Arguments& arguments);

}  // namespace tourney::host::cli
