#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>

#include "cli/flags.hpp"
#include "output/manifest.hpp"

namespace tourney::host::cli {

/// Every table that any command writes. A new feature adds its tables here.
TableSchemas result_tables();

/// Locks the folder, and moves the result files of any earlier command to previous/.
OutputFolder open_output(const std::filesystem::path& path);

/// Ends every command that has results: writes its tables, the manifest and the page, and prints
/// what it found between a heading and the closing lines. The provenance must have its `results`.
Status publish(OutputFolder& folder, const Spec& spec, const Arguments& arguments,
               Provenance provenance,
               const std::function<void(const std::filesystem::path&)>& write_tables,
               const std::function<void(std::FILE*)>& print);

Status status_of(const Spec& spec, const Results& results);

}  // namespace tourney::host::cli
