#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/entrant.hpp"

namespace tourney::host {

/// The most entrants, not counting copies, that Nash averaging and alpha-rank take. Their cost
/// grows with its cube.
inline constexpr std::size_t most_rated = 1'000;

/// [entrant]: the first entrant that differs from it in name alone, which may be itself.
std::vector<std::uint32_t> first_copies(const std::vector<Entrant>& entrants);

}  // namespace tourney::host
