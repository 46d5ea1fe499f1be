#pragma once

#include "model/spec.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Reads `ratings`, which `rank_by` may also ask for, and refuses a field that cannot be rated. The
/// tournament must have its rules, entrants, pairings and `rank_by`.
std::optional<FieldRatings> read_ratings(const Section& spec, const Tournament& tournament);

}  // namespace tourney::host
