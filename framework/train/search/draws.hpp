#pragma once

#include <tourney/random.h>

#include <cstdint>

#include "model/population/random_stream.hpp"

namespace tourney::host::train {

/// The random numbers of one generation, which depend on its number and the seed alone.
class Draws : RandomStream {
 public:
  Draws(std::uint64_t seed, std::uint64_t generation) : RandomStream(seed, generation, purpose) {}

  using RandomStream::normal;
  using RandomStream::unit;
  using RandomStream::word;
  bool chance(double probability) { return unit() < probability; }
  std::uint32_t below(std::size_t count) {
    return tourney_random_below(word(), static_cast<std::uint32_t>(count));
  }
  /// Below `count`, and not `value` unless there is no other.
  std::uint32_t other_than(std::uint32_t value, std::size_t count) {
    return (value + 1 + below(count - 1)) % count;
  }

 private:
  static constexpr std::uint64_t purpose = 0x747261696E;  // "train"
};

}  // namespace tourney::host::train
