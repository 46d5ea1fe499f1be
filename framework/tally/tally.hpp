#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {

__extension__ using Count = __int128;

/// The processor converts 64 bits itself; 128 take a library call.
template <class Real = long double>
Real as_real(Count count) {
  const auto low = static_cast<std::int64_t>(count);
  return low == count ? static_cast<Real>(low) : static_cast<Real>(count);
}

/// Calls `visit(index)` for each count that is not zero. It is quick where few are, and has no
/// branch on each count.
template <class Visit>
void each_nonzero(std::span<const Count> counts, Visit visit) {
  constexpr std::size_t group = 64;
  for (std::size_t first = 0; first < counts.size(); first += group) {
    const Count* const own = &counts[first];
    const std::size_t size = std::min(group, counts.size() - first);
    if (size == group) {
      Count any = 0;
#pragma GCC unroll 64
      for (std::size_t i = 0; i < group; ++i) any |= own[i];
      if (any == 0) continue;
    }
    std::uint64_t marks = 0;
    for (std::size_t i = size; i > 0; --i) marks = 2 * marks + (own[i - 1] != 0 ? 1 : 0);
    for (; marks != 0; marks &= marks - 1) visit(first + std::countr_zero(marks));
  }
}

/// One probe of one seat, summed over matches at each point of the curve.
struct ProbeSums {
  static constexpr std::size_t cells_per_point = 3;

  std::uint32_t seat = 0;
  std::string name;
  std::vector<Count> cells;

  /// Passes over a value that is not finite.
  void add(std::size_t point, double value);
  /// NaN where no match had a value.
  [[nodiscard]] double mean(std::size_t point) const;
  bool operator==(const ProbeSums&) const = default;
};

/// What some repetitions of one pairing add up to. It holds only integers, so tallies merge to the
/// same bytes in any order. `Layout` gives the cells their meanings, and `Figures` reads them.
struct Tally {
  std::vector<Count> cells;
  std::vector<ProbeSums> probes;

  /// A default-constructed tally is zero. Throws DamagedData if the shapes differ.
  Tally& operator+=(const Tally& other);
  /// As if each of its matches had been played `times` times.
  Tally& operator*=(std::uint64_t times);
  bool operator==(const Tally&) const = default;

  /// About a hundred bytes in a 2x2 game: the form in which to send, store and hold many.
  [[nodiscard]] std::string encode() const;
  /// Throws DamagedData on bytes that `encode` did not write.
  static Tally decode(std::string_view bytes);
};

}  // namespace tourney::host
