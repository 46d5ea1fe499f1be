#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"
#include "standings/standings.hpp"

namespace tourney::report {

/// All that `run` and `merge` leave: the tables, a complete manifest and report.html. Returns the
/// standings of each tournament.
std::vector<analysis::Standings> write_results(const std::filesystem::path& folder,
                                               const spec::Spec& spec, const run::Results& results);

}  // namespace tourney::report
