#pragma once

#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "evolve/evolution.hpp"
#include "model/spec.hpp"
#include "output/table.hpp"

/// What `evolve` found. `all` has an entry for each tournament.
namespace tourney::host {

extern const TableSchema& abundance_table;
extern const TableSchema& fixation_table;
extern const TableSchema& residents_table;
extern const TableSchema& stationary_table;
extern const TableSchema& stationary_states_table;

/// All the tables that `evolve` can write.
TableSchemas evolution_tables();

/// A file appears only if some tournament has a row for it.
void write_evolution(const std::filesystem::path& folder, const Spec& spec,
                     const std::vector<Evolved>& all);

void print_evolution(std::FILE* out, const Spec& spec, const std::vector<Evolved>& all);

/// Such as "Moran process, birth-death, 100 members well mixed, selection 1, 10,000 runs".
std::string process_of(const Evolved& evolved);

/// Says which payoffs are exact, and how precise the others are.
std::string payoff_sources(std::span<const Evolved> all);

}  // namespace tourney::host
