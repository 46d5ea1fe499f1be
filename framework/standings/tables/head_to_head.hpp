#pragma once

#include <cstdio>

#include "model/spec.hpp"
#include "run/results.hpp"
#include "standings/standings.hpp"

namespace tourney::host {

/// A small field's payoffs as a matrix, in the order of the first tournament's standings. Sweeps,
/// asymmetric games and games of more than two get a list of pairings, if that is short.
void print_head_to_head(std::FILE* out, const Spec& spec, const Results& results,
                        const Standings& standings);

}  // namespace tourney::host
