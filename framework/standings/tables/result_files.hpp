#pragma once

#include <filesystem>
#include <vector>

#include "model/spec.hpp"
#include "output/table.hpp"
#include "run/results.hpp"
#include "standings/standings.hpp"
#include "standings/suite/suite_pool.hpp"

namespace tourney::host {

extern const TableSchema& leaderboard_table;

/// All the tables that `run` and `merge` can write.
TableSchemas standings_tables();

/// The standings at each point of the sweep. Those of a suite are pooled, and each has its figures.
struct RunStandings {
  std::vector<Standings> points;
  std::vector<std::vector<SuiteFigures>> suites;
};

/// Writes the tables, and returns the standings.
RunStandings write_standings(const std::filesystem::path& folder, const Spec& spec,
                             const Results& results);

}  // namespace tourney::host
