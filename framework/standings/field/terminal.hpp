#pragma once

#include <cstdio>
#include <span>

#include "standings/standings.hpp"

namespace tourney::host {

/// The mean beside both ratings, for these members of one pool. Nothing without `ratings`.
void print_ratings(std::FILE* out, const Tournament& tournament,
                   std::span<const Standing* const> shown);

}  // namespace tourney::host
