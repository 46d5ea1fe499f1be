#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/catalogue.hpp"

namespace tourney::host {

/// A strategy with its parameters. Its name is unique.
struct Entrant {
  std::string name;
  /// The name of the family that it belongs to, or empty.
  std::string family;
  std::shared_ptr<const StrategyInfo> strategy;
  /// One for each of the strategy's parameters, in its order.
  std::vector<Value> parameters;
  /// "file:line" of its entry, for messages.
  std::string origin;
  /// Seeds its random streams, or is empty if the name does. Entrants with one key draw the same
  /// numbers against an opponent, so that they can be compared with less noise.
  std::string stream_key{};
};

}  // namespace tourney::host
