#include "run/shard.hpp"

#include <algorithm>

namespace tourney::host {

ShardPortion::ShardPortion(const Spec& spec, Shard shard) : shard_(shard) {
  std::uint64_t pairings = 0;
  for (const Tournament& tournament : spec.tournaments) {
    // When to stop at a precision depends on all of a pairing's repetitions.
    const bool divisible = !tournament.precision && tournament.repetitions >= shard.count;
    parts_.push_back({pairings, tournament.repetitions, divisible});
    pairings += tournament.pairings.size();
  }
  constexpr std::uint64_t blocks_each = 256;
  const std::uint64_t block = pairings / (blocks_each * shard.count);
  block_ = std::clamp<std::uint64_t>(block, 1, 1024);
  for (Part& part : parts_) part.by_repetition &= block == 0;
}

bool ShardPortion::has(std::size_t tournament, std::uint64_t pairing) const {
  const Part& part = parts_[tournament];
  if (shard_.count == 1 || part.by_repetition) return true;
  const std::uint64_t block = (part.pairings_before + pairing) / block_;
  // Each round of blocks starts at a hashed shard, or one could get every pairing of a slow
  // entrant.
  const std::uint64_t start = (block / shard_.count * 0x9E3779B97F4A7C15U) >> 40U;
  return (start + block) % shard_.count == shard_.index;
}

std::pair<std::uint64_t, std::uint64_t> ShardPortion::repetitions(std::size_t tournament) const {
  const Part& part = parts_[tournament];
  if (!part.by_repetition) return {0, part.repetitions};
  return {part.repetitions * shard_.index / shard_.count,
          part.repetitions * (shard_.index + 1) / shard_.count};
}

}  // namespace tourney::host
