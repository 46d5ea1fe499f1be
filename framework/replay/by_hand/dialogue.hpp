#pragma once

#include <string>
#include <vector>

#include "replay/by_hand/hand_match.hpp"

namespace tourney::host {

/// Shows the game, asks for the user's moves until the match or the input ends, and prints the
/// score. During play it shows only what the user's seat may see. `names` are those to use for the
/// seats, the user's included.
void play_by_hand(HandMatch& match, const std::vector<std::string>& names);

}  // namespace tourney::host
