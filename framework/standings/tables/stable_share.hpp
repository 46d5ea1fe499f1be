#pragma once

#include <cstdio>

#include "model/spec.hpp"
#include "run/results.hpp"

namespace tourney::host {

/// How many repetitions met `until_stable`. Pairings that all stopped at the first chance, as those
/// without a learner do, would flatter that share, so they count only if there are no others.
void print_stable(std::FILE* out, const Spec& spec, const Results& results);

}  // namespace tourney::host
