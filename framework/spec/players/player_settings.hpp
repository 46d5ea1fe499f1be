#pragma once

#include <vector>

#include "spec/key_override.hpp"
#include "spec/players/player_list.hpp"

namespace tourney::host {

/// Applies a setting such as `players.NAME.epsilon` to the players that NAME stands for.
void apply_player_setting(const KeyOverride& setting, std::vector<ListedPlayer>& players,
                          const PlayerSources& sources);

}  // namespace tourney::host
