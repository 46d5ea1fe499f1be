#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tourney::host {

/// The files that a pattern matches from a folder, in order. It may have `*`, `?`, `[...]` and
/// `**`, which match no hidden file. A folder stands for its .py and .so files. The paths are
/// canonical but for their last part, since a link is an entry under its own name.
std::vector<std::string> files_matching(const std::string& pattern,
                                        const std::filesystem::path& folder);

}  // namespace tourney::host
