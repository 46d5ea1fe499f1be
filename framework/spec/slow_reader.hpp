#pragma once

#include "model/game.hpp"
#include "model/slow_settings.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Reads the `slow` section. Only its rule for a missed move enters the resolved spec, so that a
/// run can be continued with other limits.
SlowSettings read_slow(const Section& spec);

/// Throws SpecError if that rule names an action which some seat of the game lacks.
void check_missed_move(const Section& spec, const Game& game);

}  // namespace tourney::host
