#pragma once

#include "model/spec.hpp"
#include "spec/input_files.hpp"
#include "spec/players/entrant_index.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// The `meetings` of a spec that has a `society` section.
std::uint64_t read_meetings(const Section& spec);

/// Makes a tournament whose spec has that section the one pairing of a society.
void read_society(const Section& spec, const EntrantIndex& index, const InputFiles& files,
                  Tournament& tournament);

}  // namespace tourney::host
