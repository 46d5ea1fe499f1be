#pragma once

#include <cstdint>

#include "model/rules.hpp"
#include "spec/yaml/field.hpp"

/// Matches of different lengths: `rounds` as a list, and `min_rounds`.
namespace tourney::host {

/// Reads `rounds`, which is one length or a list. The rules must have their `end_probability`.
void read_rounds(const Field& field, Rules& rules);

/// Reads `min_rounds`. The rules must have their `rounds`.
void read_min_rounds(const Section& spec, Rules& rules);

/// Reads `repetitions`, which must give each length of a list as many matches as the others.
std::uint64_t read_repetitions(const Section& spec, const Rules& rules, std::uint64_t fallback);

}  // namespace tourney::host
