#pragma once

#include <tourney/abi.h>

#include <cstddef>
#include <string>

#include "plugin/plugins.hpp"

/// An entry is a file that `files:` enters. It plays one strategy, whatever that is called.
namespace tourney::host {

/// The id of an entry's strategy, such as `ann.py`. No other strategy can be mistaken for it.
std::string entry_id(const Source& entry);

/// The place in its library of the strategy that plays: the only one, or else the one that is named
/// like the file. Throws SpecError if there is none, or it needs a parameter.
std::size_t entry_strategy(const Source& entry, const tourney_library& library);

}  // namespace tourney::host
