#pragma once

#include <cstdio>
#include <filesystem>
#include <vector>

#include "fingerprint/fingerprint.hpp"
#include "output/table.hpp"

namespace tourney::host {

TableSchemas fingerprint_tables();

void write_fingerprints(const std::filesystem::path& folder, const Spec& spec, ProbeGrid grid,
                        const std::vector<Fingerprint>& fingerprints);

/// The mean and the four corners of each.
void print_fingerprints(std::FILE* out, const Spec& spec, ProbeGrid grid,
                        const std::vector<Fingerprint>& fingerprints);

}  // namespace tourney::host
