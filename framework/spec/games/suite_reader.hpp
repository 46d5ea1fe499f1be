#pragma once

#include <cstddef>
#include <vector>

#include "spec/games/game_reader.hpp"
#include "spec/games/game_suites.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// The games of the spec's `suite`, or none if it has no such key. `points` is the size of the
/// sweep, for the limits.
std::vector<SuiteGame> read_suite(const Section& spec, GameReader& games, std::size_t points);

/// `suite: ordinal` and `suite: [chicken]` as the maps that they are short for.
NodePtr suite_long_form(const NodePtr& suite);

}  // namespace tourney::host
