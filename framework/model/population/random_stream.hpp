#pragma once

#include <tourney/random.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>

namespace tourney::host {

/// The random numbers of one run of a population, which depend on its number and the seed.
class RandomStream {
 public:
  /// Streams with another `purpose` are independent. The default spells "evolve".
  RandomStream(std::uint64_t seed, std::uint64_t run, std::uint64_t purpose = 0x65766F6C7665)
      : key_(tourney_random_word(tourney_random_word(seed, purpose), run)) {}

  std::uint64_t word() { return tourney_random_word(key_, drawn_++); }
  double unit() { return tourney_random_unit(word()); }
  /// Standard normal, by the Box-Muller transform.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - unit()));
    return radius * std::cos(2 * std::numbers::pi * unit());
  }
  /// Uniform on 0 to count - 1. `tourney_random_below` has a bias that a large population shows.
  std::size_t below(std::size_t count) {
    return static_cast<std::int64_t>(unit() *
                                     static_cast<double>(static_cast<std::int64_t>(count)));
  }

  /// An index with a chance proportional to its weight, from the running sums of the weights.
  template <class Number>
  std::size_t pick(std::span<const Number> sums) {
    const Number point = sums.back() * Number(unit());
    std::size_t index = 0;
    for (const Number& sum : sums.first(sums.size() - 1)) index += sum <= point ? 1 : 0;
    return index;
  }

 private:
  std::uint64_t key_;
  std::uint64_t drawn_ = 0;
};

}  // namespace tourney::host
