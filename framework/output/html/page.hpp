#pragma once

#include <filesystem>
#include <string>

#include "output/table.hpp"

namespace tourney::host {

inline constexpr const char* page_file = "report.html";

/// The JSON that a page holds: the folder's manifest and as much of its tables as fits. Throws
/// SpecError if they are missing, unfinished or damaged.
std::string page_data(const std::filesystem::path& folder, const TableSchemas& known);

/// Draws report.html from `page_data`.
void write_page(const std::filesystem::path& folder, const TableSchemas& known);

}  // namespace tourney::host
