#include "match/tables/table_cache.hpp"

#include <algorithm>
#include <utility>

namespace tourney::host {

SharedTable TableCache::find(const LoadedEntrant& entrant, std::uint32_t seat, double earned_states,
                             std::uint32_t most_states, const Describe& describe) {
  constexpr std::size_t most_entries = 1024;
  constexpr std::uint32_t growth = 8;
  if (entries_.size() == most_entries) entries_.clear();
  Entry& entry = entries_[{&entrant.strategy(), seat, entrant.name()}];
  if (entry.parameters != entrant.parameters() || entry.noise != entrant.noise()) {
    entry = {entrant.parameters(), entrant.noise()};
  }
  entry.earned_states += earned_states;
  const std::uint32_t least = std::min(most_states, growth * std::max(1U, entry.tried_states));
  if (entry.table || least <= entry.tried_states || entry.earned_states < least) return entry.table;

  const auto states =
      static_cast<std::uint32_t>(std::min<double>(most_states, entry.earned_states));
  entry.tried_states = states;
  if (auto table = describe(states)) {
    entry.table = std::make_shared<const DeterministicTable>(std::move(*table));
  }
  return entry.table;
}

}  // namespace tourney::host
