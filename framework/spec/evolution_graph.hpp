#pragma once

#include <cstdint>
#include <memory>

#include "model/evolution.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// The value of `evolve.graph` for that many members, or for 0 in a process that has none.
/// Null if they are well mixed.
std::shared_ptr<const Graph> read_graph(const Field& field, std::uint64_t members);

}  // namespace tourney::host
