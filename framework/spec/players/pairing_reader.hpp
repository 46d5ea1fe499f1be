#pragma once

#include "model/spec.hpp"
#include "spec/players/entrant_index.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Reads `pairings` and `self_play` into a tournament whose game is known. `tournaments` is the
/// size of the sweep, for the limits.
void read_pairings(const Section& spec, const EntrantIndex& index, std::size_t tournaments,
                   Tournament& tournament);

}  // namespace tourney::host
