// The ABI's structs that a plugin fills in may be longer than this host's, or shorter. The host
// refuses one that is shorter than in the first release, so it can read those members in place. It
// must read any later member from `known_members`.
#pragma once

#include <tourney/abi.h>
#include <tourney/ext/automaton.h>

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace tourney::host {

/// Where each struct ended in the first release. The last member of each was a pointer.
constexpr std::size_t released_size(const tourney_library& /*any*/) {
  return offsetof(tourney_library, strategies) + sizeof(void*);
}
constexpr std::size_t released_size(const tourney_strategy& /*any*/) {
  return offsetof(tourney_strategy, extension) + sizeof(void*);
}
constexpr std::size_t released_size(const tourney_parameter& /*any*/) {
  return offsetof(tourney_parameter, choices) + sizeof(void*);
}
constexpr std::size_t released_size(const tourney_table& /*any*/) {
  return offsetof(tourney_table, edges) + sizeof(void*);
}

bool is_too_short(const auto& given) { return given.size < released_size(given); }

/// A copy of a plugin's struct in this host's layout, with zero for each member that it lacks.
/// Never hand it back to the plugin, which may compare the address or read members of its own after
/// it.
template <class Struct>
Struct known_members(const Struct& given) {
  Struct copy{};
  std::memcpy(&copy, &given, std::min<std::size_t>(given.size, sizeof copy));
  copy.size = sizeof copy;
  return copy;
}

}  // namespace tourney::host
