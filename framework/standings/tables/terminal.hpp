#pragma once

#include <cstdio>
#include <filesystem>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"
#include "standings/standings.hpp"

namespace tourney::host {

/// The leaderboards with their rules, who was disqualified (by name only), and where the files are.
void print_standings(std::FILE* out, const std::filesystem::path& folder, const Spec& spec,
                     const Results& results, const std::vector<Standings>& standings);

}  // namespace tourney::host
