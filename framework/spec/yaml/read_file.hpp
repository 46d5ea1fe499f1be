#pragma once

#include <filesystem>
#include <string>

namespace tourney::host {

/// The file's bytes. It stops one byte past the limit, since the file may be a pipe without end.
/// Throws std::system_error.
std::string read_file(const std::filesystem::path& file, std::size_t limit);

}  // namespace tourney::host
