#pragma once

#include <vector>

#include "spec/players/entrant_index.hpp"
#include "spec/players/player_list.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Reads the listed players' parameters and expands their families. `players` is where they were
/// typed, and `tournaments` the size of the sweep, for the limits.
EntrantIndex read_players(const Field& players, const std::vector<ListedPlayer>& listed,
                          std::size_t tournaments, const InputFiles& files);

}  // namespace tourney::host
