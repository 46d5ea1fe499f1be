#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "output/html/subset.hpp"

namespace tourney::host {

/// What a page keeps of a table with a row for each player, however many there are.
struct Summary {
  /// Takes turns between the orders, and between each large family and everyone else.
  ShownPlayers cast;
  /// JSON: the number of players, and for each large group the counts on a grid of the figures.
  std::string summary;
};

struct Order {
  std::string column;
  bool descending = false;
};

/// At most three `figures`.
Summary survey(const std::filesystem::path& file, const std::vector<Order>& orders,
               const std::vector<std::string>& figures, Combinations& combinations);

}  // namespace tourney::host
