#pragma once

#include <memory>

#include "match/call_marker.hpp"
#include "plugin/outside/outside_library.hpp"
#include "plugin/plugins.hpp"

namespace tourney::host {

/// The one strategy of a `command:` entrant, which speaks docs/reference/plugins/protocol.md. Its
/// program is not started until it has to move.
std::shared_ptr<OutsideLibrary> program_library(const Source& source, CallMarker& marker);

}  // namespace tourney::host
