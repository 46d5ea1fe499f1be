#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace tourney::host {

/// A .py plugin with the modules and packages in its folder that it may import, directly or not.
/// Each file is its relative path, a zero byte, its size in decimal, a zero byte and its bytes.
/// `rivals` are the paths of files to leave out. Throws std::system_error if the plugin cannot be
/// read.
std::string python_snapshot(const std::filesystem::path& plugin,
                            const std::set<std::string>& rivals = {});

/// The snapshot of a plugin in that folder, with only these of its files.
std::string part_of_snapshot(std::string_view snapshot, const std::filesystem::path& folder,
                             const std::set<std::filesystem::path>& kept);

}  // namespace tourney::host
