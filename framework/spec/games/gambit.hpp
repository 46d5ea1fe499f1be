#pragma once

#include <string>

#include "spec/yaml/node.hpp"

namespace tourney::host {

/// A game in Gambit's .nfg format, in its payoff form or its outcome form, as the value that
/// `game` would have: {actions, matrices}. `start` is line 1 of the file.
NodePtr parse_gambit(const std::string& bytes, const SpecLocation& start);

}  // namespace tourney::host
