#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"
#include "standings/standings.hpp"

namespace tourney::host {

/// All that `run` and `merge` leave: the tables, a complete manifest and report.html. Returns the
/// standings of each tournament.
std::vector<Standings> write_results(const std::filesystem::path& folder, const Spec& spec,
                                     const Results& results);

}  // namespace tourney::host
