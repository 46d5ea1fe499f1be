#pragma once

#include <string>
#include <vector>

#include "run/results.hpp"

namespace tourney::host {

/// A sentence on the moves and calls of all slow players. Empty if there were none.
std::string slow_summary(const Results& results);

/// A sentence for each entrant whose moves had to be replaced.
std::vector<std::string> missed_move_warnings(const Results& results);

}  // namespace tourney::host
