#pragma once

#include "model/game.hpp"
#include "model/population/evolution.hpp"
#include "spec/input_files.hpp"
#include "spec/players/entrant_index.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

Evolution read_evolution(const Field& field, const EntrantIndex& index, const Game& game,
                         const InputFiles& files);

}  // namespace tourney::host
