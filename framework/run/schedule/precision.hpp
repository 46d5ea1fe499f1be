#pragma once

#include <cstdint>

#include "model/spec.hpp"
#include "tally/figures.hpp"

/// A pairing with a precision target is judged only at fixed numbers of repetitions, so that where
/// it stops depends on its matches alone, and not on how they were shared out.
namespace tourney::host {

/// The first of 64, 128, 192, 256, 320, 448, ... that is not less. Each adds about a quarter.
std::uint64_t checkpoint_from(std::uint64_t repetitions);
/// Likewise, from the tournament's `min_repetitions` on, and for each length of a list.
std::uint64_t checkpoint_from(const Tournament& tournament, std::uint64_t repetitions);

bool is_precise(const Tournament& tournament, std::uint64_t pairing, const Figures& figures,
                const Tally& tally);

}  // namespace tourney::host
