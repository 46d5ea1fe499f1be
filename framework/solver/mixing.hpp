#pragma once

#include <vector>

#include "solver/match_chain.hpp"

namespace tourney::host {

/// The long-run shares of a game's four outcomes, or nothing unless play soon forgets its past.
/// It often does between long memories, where a reduction would fill its rows.
std::vector<double> shares_by_mixing(const MatchChain& match);

}  // namespace tourney::host
