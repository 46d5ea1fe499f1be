#pragma once

#include <cstdio>
#include <filesystem>

#include "output/table.hpp"
#include "standings/contest/contest.hpp"

namespace tourney::host {

/// The subfolder of the results that holds a page for each entry, and their index.
inline constexpr const char* entrant_pages_folder = "entrant-pages";

TableSchemas contest_tables();

/// Writes alike.csv and the pages.
void write_contest(const std::filesystem::path& folder, const Spec& spec, const Contest& contest);

/// Names the entries that play alike.
void print_contest(std::FILE* out, const Contest& contest);

}  // namespace tourney::host
