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
/// limits. `rounds_needed` replaces the default of `rounds`, unless it is 0. `member` is null, or
/// the game of the suite that stands in for `game`.
Tournament read_tournament(const Section& spec, const EntrantIndex& index, std::size_t tournaments,
                           GameReader& games, std::uint64_t rounds_needed, const SuiteGame* member);

/// Refuses the field if it asks for more than the limit of `what`.
void check_total(const Field& field, double total, double limit, std::string_view what);

Budget read_budget(const Section& spec);
bool read_isolate(const Section& spec);

}  // namespace tourney::host
