// Which files outside the system's folders an interpreter needs.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace tourney::host {

/// The executable that a command's first word means, from PATH or else from the folder. Empty if
/// there is none.
std::filesystem::path find_program(const std::string& word, const std::filesystem::path& folder);

/// Whether it is the system's, or in the `bin` of a virtual environment, a conda environment or
/// another installation. Any other program is a file of the entrant's own.
bool is_installed(const std::filesystem::path& program);

/// Adds what the program needs besides the system's folders: the programs and libraries of its
/// installation, and of each that it links to.
void add_installation(std::filesystem::path program, std::set<std::filesystem::path>& paths);

/// Whether `path` is `folder` or lies under it, going by their text.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Whether `path` lies in /usr, or in a folder such as /lib that may be a link into it.
bool is_in_system(const std::filesystem::path& path);

inline constexpr const char* system_folders[] = {"/usr", "/bin",   "/sbin",
                                                 "/lib", "/lib32", "/lib64"};

}  // namespace tourney::host
