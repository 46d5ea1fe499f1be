#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "os/descriptor.hpp"

/// Each of these throws std::system_error if the system refuses.
namespace tourney::host {

/// Creates the file if need be, and locks it until the descriptor closes. None if another process
/// holds the lock. The holder may delete the file before it lets go.
std::optional<Descriptor> try_lock(const std::filesystem::path& file);

/// A file with no name that holds these bytes.
Descriptor file_in_memory(std::string_view bytes);

/// Returns once the file or folder is on the disk.
void wait_for_disk(const std::filesystem::path& file);

}  // namespace tourney::host
