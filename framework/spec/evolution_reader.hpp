#pragma once

#include "model/evolution.hpp"
#include "spec/players/entrant_index.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// The value of `evolve`.
Evolution read_evolution(const Field& field, const EntrantIndex& index);

/// The population of a spec that gives none.
std::vector<std::uint64_t> even_population(std::size_t entrants);

std::uint64_t population_size(const Evolution& evolution);

}  // namespace tourney::host
