#pragma once

#include <tourney/abi.h>

#include <cstddef>

#include "plugin/plugins.hpp"

namespace tourney::host {

/// The place in its library of the strategy that plays: the only one, or else the one that is named
/// like the file. Throws SpecError if there is none, or it needs a parameter.
std::size_t entry_strategy(const Source& entry, const tourney_library& library);

}  // namespace tourney::host
