#pragma once

#include <array>
#include <string>
#include <vector>

#include "compare/comparison.hpp"

/// What a comparison found, in plain sentences.
namespace tourney::host {

/// Who is better against the whole field, and by how much.
std::string verdict(const std::array<std::string, 2>& names, const Difference& field);

/// The only verdict or, with a sweep, where each is better.
std::string overall_verdict(const ComparisonPlan& plan, const std::vector<Comparison>& all);

}  // namespace tourney::host
