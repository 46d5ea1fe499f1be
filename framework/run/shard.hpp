#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "model/spec.hpp"

namespace tourney::host {

/// `--shard I/N`
struct Shard {
  std::uint32_t index = 0;
  std::uint32_t count = 1;
  bool operator==(const Shard&) const = default;
};

/// A shard's part of a spec. Pairings differ a thousandfold in cost, so many of them are dealt out
/// in small blocks, and a few are divided by repetition.
class ShardPortion {
 public:
  ShardPortion(const Spec& spec, Shard shard);

  [[nodiscard]] bool has(std::size_t tournament, std::uint64_t pairing) const;
  /// Its first repetition of each such pairing, and one past its last.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> repetitions(std::size_t tournament) const;

 private:
  struct Part {
    std::uint64_t pairings_before;
    std::uint64_t repetitions;
    bool by_repetition;
  };
  Shard shard_;
  std::uint64_t block_ = 1;
  std::vector<Part> parts_;
};

}  // namespace tourney::host
