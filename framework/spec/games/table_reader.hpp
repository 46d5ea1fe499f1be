#pragma once

#include "model/game.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// A game that is written out: `actions`, with `payoffs` or `matrices`. For `old_journal`, see
/// Inputs.
Game read_table(const Field& field, bool old_journal);

}  // namespace tourney::host
