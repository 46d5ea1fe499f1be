// How many lanes a batch gets.
#include <algorithm>
#include <cmath>

#include "match/abi_size.hpp"
#include "match/batch.hpp"
#include "match/players/wide_batches.hpp"

namespace tourney::host {
namespace {

/// A wider batch saves calls but uses more cache. It gets more than `enough_lanes` only while all
/// its players fit in `light_bytes`.
constexpr double enough_lanes = 256;
constexpr double most_lanes = 1024;
constexpr double light_bytes = 128 << 10;
/// A batch is narrowed to fit `cache_bytes`. Below `few_lanes` the calls of each round cost more
/// than cache misses, so it is narrowed further only to fit `outer_cache_bytes`, and not below
/// `vector_lanes`. It always fits `batch_bytes`.
constexpr double cache_bytes = 1 << 20;
constexpr double few_lanes = 128;
constexpr double outer_cache_bytes = 9 << 20;
constexpr double vector_lanes = 16;
constexpr double batch_bytes = 32 << 20;

}  // namespace

std::size_t Batch::width_for(Lane lane) {
  const auto draws_members = [](const LoadedEntrant* seated) {
    return seated->lasting().at_random;
  };
  const auto& seated = lane.batched->pairing->seats;
  if (rules_->episodes > 1 &&
      (rules_->lengths_vary() || std::any_of(seated.begin(), seated.end(), draws_members))) {
    return 1;
  }
  if (options_->lanes > 0) return std::min<std::size_t>(options_->lanes, INT16_MAX);
  take_lanes({&lane, 1});
  const double rounds = rules_->mean_length();
  // A sparse game's counts take the room of a block of lanes in any case, and are mostly untouched.
  double bytes =
      3.0 * sizeof(std::uint64_t) * static_cast<double>(layout_->sparse ? 1 : layout_->events);
  if (rules_->keeps_scores())
    bytes += 8.0 * static_cast<double>(rules_->episodes * (seats_.size() + 1));
  for (Seat& seat : seats_) {
    const tourney_lane_bytes own = seat.footprint();
    bytes += static_cast<double>(own.fixed) + static_cast<double>(own.per_round) * rounds;
  }
  const double light = std::exp2(std::floor(std::log2(light_bytes / bytes)));
  const bool wide = std::any_of(seated.begin(), seated.end(), [](const LoadedEntrant* entrant) {
    return (known_members(entrant->strategy()).handles & handles_wide_batches) != 0;
  });
  const double wanted = layout_->sparse ? TOURNEY_LANE_BLOCK
                        : wide          ? wide_lanes
                                        : std::clamp(light, enough_lanes, most_lanes);
  const auto fitting = [&](double room) {
    return std::floor(room / bytes / vector_lanes) * vector_lanes;
  };
  const double cached = std::max(
      {vector_lanes, fitting(cache_bytes), std::min(few_lanes, fitting(outer_cache_bytes))});
  return static_cast<std::size_t>(std::clamp(batch_bytes / bytes, 1.0, std::min(wanted, cached)));
}

}  // namespace tourney::host
