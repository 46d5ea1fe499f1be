#pragma once

#include <string>
#include <string_view>
#include <tourney/testing.hpp>
#include <vector>

#include "match/loaded_entrant.hpp"

namespace support {

/// Every bundled plugin, loaded into this process, as if they were one library.
const tourney_library& bundled();

/// A bundled strategy's moves against a script of C and D.
std::string versus(std::string_view id, std::string_view script,
                   const tourney::testing::Conditions& conditions = {});

/// Named after its strategy, unless `name` is given.
tourney::host::LoadedEntrant contestant(std::string_view id,
                                        const std::vector<tourney::Setting>& settings = {},
                                        std::string_view name = {},
                                        const tourney_library& library = bundled());

}  // namespace support
