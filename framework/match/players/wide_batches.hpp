#pragma once

#include <cstdint>

namespace tourney::host {

/// The host's own bit in `tourney_strategy::handles`, for a strategy whose every call costs
/// microseconds before it has played any lane. It gets batches of up to `wide_lanes`.
inline constexpr std::uint32_t handles_wide_batches = 1U << 30U;
inline constexpr double wide_lanes = 8192;

}  // namespace tourney::host
