#pragma once

#include <tourney/abi.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "model/catalogue.hpp"

namespace tourney::host {

/// Loads a plugin into this process for good. Throws SpecError, naming the file and the cause,
/// when it is no tourney plugin for this machine and ABI. For a copy, `name` is the original's.
const tourney_library& load_library(const std::filesystem::path& file, std::string name = {});

/// The three steps of `load_library`. The library stays loaded while its handle lives.
void check_library_file(const std::filesystem::path& file, const std::string& name);
std::shared_ptr<void> open_library(const std::string& path, const std::string& name);
/// Checks the version, sizes and flags of the plugin's descriptors, and returns them in place.
const tourney_library& strategies_of(void* handle, const std::string& name);

/// Throws SpecError if the descriptor is too short, or has a flag that this host does not know.
void check_strategy(const tourney_strategy& strategy, const std::string& plugin);

/// Copies out the descriptors, leaving `plugin` and `plugin_hash` to the caller.
std::vector<StrategyInfo> describe(const tourney_library& library);

/// The running program, with links resolved.
const std::filesystem::path& program_file();

}  // namespace tourney::host
