#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "tally/exact_payoffs.hpp"
#include "tally/figures.hpp"
#include "tally/layout.hpp"

namespace tourney::host {

/// The rounds of one window by event, and in order the events that may have any.
struct EventCounts {
  /// Those that reached the window.
  Count matches;
  /// The sums of products follow them.
  const Count* rounds;
  std::span<const std::uint32_t> events;
  Count total;
  /// In a sparse game: where `wide_total` keeps the total of each feature.
  std::vector<Count>* features = nullptr;
};

/// A measure for one seat, as whole numbers to be divided by `divisor`.
struct Weights {
  Weights(const Layout& layout, std::size_t seat, Measure measure);

  /// Whether `narrow_total` is exact, as doubles are up to 2^53, and quicker than `wide_total`.
  [[nodiscard]] bool is_narrow(const EventCounts& counts) const {
    return counts.features == nullptr && as_real<double>(counts.total) * reach < 0x1p53;
  }
  /// The measure's total, if it `is_narrow`.
  [[nodiscard]] double narrow_total(const EventCounts& counts) const {
    double total = 0;
    for (const std::uint32_t event : counts.events)
      total +=
          static_cast<double>(static_cast<std::int64_t>(counts.rounds[event])) * by_event[event];
    return total;
  }

  std::vector<Big> by_feature;
  /// Rounded.
  std::vector<double> by_event;
  long double divisor = 1;
  /// `by_feature` in narrow numbers, and the most that a round can add up to, if that fits.
  std::vector<Count> narrow;
  double reach = std::numeric_limits<double>::infinity();
};

/// The exact total of a measure with these weights by feature.
Big wide_total(const Layout& layout, const std::vector<Big>& weights, const EventCounts& counts);

}  // namespace tourney::host
