#pragma once

#include <filesystem>

#include "model/contest/program.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// An item of `players` that has `command`.
Section program_section(const Field& item);

/// `folder` is the spec's. Nothing here looks at the disk, so shards merge without the files.
Program read_program(const Section& item, const std::filesystem::path& folder);

}  // namespace tourney::host
