#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "os/descriptor.hpp"

/// Unless it says otherwise, each of these throws std::system_error if the system refuses.
namespace tourney::host {

/// Returns false, with `errno` set, if the system refuses.
bool write_all(int descriptor, std::string_view bytes);

/// The file's bytes. It stops one byte past the limit, since the file may be a pipe without end.
std::string read_file(const std::filesystem::path& file, std::size_t limit = SIZE_MAX - 1);

/// Creates the file if need be, and locks it until the descriptor closes. None if another process
/// holds the lock. The holder may delete the file before it lets go.
std::optional<Descriptor> try_lock(const std::filesystem::path& file);

/// A file with no name that holds these bytes.
Descriptor file_in_memory(std::string_view bytes);

/// Returns once the file or folder is on the disk.
void wait_for_disk(const std::filesystem::path& file);

}  // namespace tourney::host
