#pragma once

#include "model/spec.hpp"
#include "spec/games/game_reader.hpp"
#include "spec/games/game_suites.hpp"
#include "spec/players/entrant_index.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// The top level of a spec. It refuses unknown keys.
Section top_level(const NodePtr& spec, ResolvedNode* resolved);

/// All of a tournament but its sweep values. `tournaments` is how many the spec has, for the
/// limits. `member` is null, or the game of the suite that stands in for `game`.
Tournament read_tournament(const Section& spec, const EntrantIndex& index, std::size_t tournaments,
                           GameReader& games, const SuiteGame* member);

Budget read_budget(const Section& spec);
bool read_isolate(const Section& spec);

}  // namespace tourney::host
