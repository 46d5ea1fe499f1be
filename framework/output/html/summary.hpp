#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "output/html/subset.hpp"

namespace tourney::host {

/// What the page keeps of a table with a row for each player, however many there are: their number,
/// and for each large group a histogram of the plan's columns. It also picks the `shown` players,
/// the `learners` first, and then in turn from the top of each order, and from each large family
/// and everyone else.
nlohmann::json summarise(const std::filesystem::path& file, const PagePlan& plan,
                         Combinations& combinations, const std::set<std::string>& learners,
                         ShownPlayers& shown);

}  // namespace tourney::host
