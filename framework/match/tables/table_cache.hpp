#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "match/loaded_entrant.hpp"
#include "match/tables/deterministic_table.hpp"

namespace tourney::host {

using SharedTable = std::shared_ptr<const DeterministicTable>;

/// The tables of the entrants that one batch has seated. Finding a table takes time in proportion
/// to its states, also where there turns out to be none. So an entrant is asked for a larger one
/// only once it has played enough to pay for that.
class TableCache {
 public:
  /// Asks the entrant for a table of at most so many states.
  using Describe = std::function<std::optional<DeterministicTable>(std::uint32_t most_states)>;

  /// The table, or null. `earned_states` is how many states the coming play pays for.
  SharedTable find(const LoadedEntrant& entrant, std::uint32_t seat, double earned_states,
                   std::uint32_t most_states, const Describe& describe);
  void clear() { entries_.clear(); }

 private:
  struct Entry {
    /// A sweep or a search may give one name other values.
    std::vector<Value> parameters;
    OwnNoise noise;
    double earned_states = 0;
    std::uint32_t tried_states = 0;
    SharedTable table{};
  };
  std::map<std::tuple<const tourney_strategy*, std::uint32_t, std::string>, Entry> entries_;
};

}  // namespace tourney::host
