#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>

#include "cli/command.hpp"
#include "output/manifest.hpp"
#include "run/output_folder.hpp"

namespace tourney::host::cli {

/// The end of `analyse` and `evolve`: writes the tables, the manifest and the page, prints what
/// was found and gives the exit status. The provenance must have its results.
Status present(OutputFolder& folder, const Spec& spec, const Arguments& arguments,
               const Provenance& provenance,
               const std::function<void(const std::filesystem::path&)>& write_tables,
               const std::function<void(std::FILE*)>& print);

}  // namespace tourney::host::cli
