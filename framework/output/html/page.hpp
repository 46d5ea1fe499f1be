#pragma once

#include <filesystem>
#include <string>

namespace tourney::host {

/// The JSON that a page holds: the folder's manifest and as much of its tables as fits. Throws
/// SpecError if they are missing, unfinished or damaged.
std::string page_data(const std::filesystem::path& folder);

/// Draws report.html from `page_data`.
void write_page(const std::filesystem::path& folder);

}  // namespace tourney::host
