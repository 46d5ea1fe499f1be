#pragma once

#include <cstdio>
#include <filesystem>
#include <vector>

#include "compare/comparison.hpp"
#include "output/table.hpp"

/// What `compare` found. `all` has an entry for each point of the sweep.
namespace tourney::host {

TableSchemas comparison_tables();
void write_comparison(const std::filesystem::path& folder, const ComparisonPlan& plan,
                      const std::vector<Comparison>& all);
void print_comparison(std::FILE* out, const ComparisonPlan& plan,
                      const std::vector<Comparison>& all);

}  // namespace tourney::host
