#pragma once

#include <filesystem>
#include <vector>

#include "model/spec.hpp"
#include "output/table.hpp"
#include "run/results.hpp"
#include "standings/standings.hpp"

namespace tourney::host {

extern const TableSchema& leaderboard_table;

/// All the tables that `run` and `merge` can write.
TableSchemas standings_tables();

/// Writes them, and returns the standings of each tournament.
std::vector<Standings> write_standings(const std::filesystem::path& folder, const Spec& spec,
                                       const Results& results);

}  // namespace tourney::host
