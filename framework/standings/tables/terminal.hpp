#pragma once

#include <cstdio>
#include <filesystem>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"
#include "standings/standings.hpp"

namespace tourney::report {

/// The leaderboards with their rules, who was disqualified (by name only), and where the files are.
void print_standings(std::FILE* out, const std::filesystem::path& folder, const spec::Spec& spec,
                     const run::Results& results,
                     const std::vector<analysis::Standings>& standings);

}  // namespace tourney::report
