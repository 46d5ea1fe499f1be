#pragma once

#include <string>
#include <vector>

#include "model/catalogue.hpp"
#include "model/game.hpp"

namespace tourney::host {

struct NamedGame {
  std::string id;
  std::string summary;
  std::vector<ParameterInfo> parameters;
  /// Takes a value for each parameter. Throws SpecError with the bare cause.
  Game (*make)(const std::vector<Value>&);
};

/// The default game is first.
const std::vector<NamedGame>& named_games();

/// By its id in any spelling, or null.
const NamedGame* find_named_game(std::string name);

}  // namespace tourney::host
