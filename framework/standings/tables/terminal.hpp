#pragma once

#include <cstdio>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"
#include "standings/tables/result_files.hpp"

namespace tourney::host {

/// The leaderboards with their rules, and the head-to-head payoffs of a small field.
void print_standings(std::FILE* out, const Spec& spec, const Results& results,
                     const RunStandings& all);

}  // namespace tourney::host
