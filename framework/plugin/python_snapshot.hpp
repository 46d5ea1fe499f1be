#pragma once

#include <filesystem>
#include <string>

#include "model/spec.hpp"

namespace tourney::host {

/// A .py plugin with the modules and packages in its folder that it may import, directly or not.
/// Each file is its relative path, a zero byte, its size in decimal, a zero byte and its bytes.
/// Throws std::system_error if the plugin cannot be read.
std::string python_snapshot(const std::filesystem::path& plugin);

/// Hashes of the files that the text parameters of Python entrants name, from the working folder or
/// the plugin's. Empty if there are none.
std::string parameter_file_hashes(const Spec& spec);

}  // namespace tourney::host
