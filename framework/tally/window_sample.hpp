#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "tally/layout.hpp"
#include "tally/rare_outcomes.hpp"
#include "tally/tally.hpp"

namespace tourney::host {

/// The matches that reached a window of a tally, and a figure's value in a round of each outcome.
struct WindowSample {
  const Layout& layout;
  /// Rounds by outcome, followed by the sums of products.
  const Count* counts;
  double matches;
  double rounds;
  /// The outcomes that may have occurred.
  std::span<const std::uint32_t> events;
  /// For each of those, less the figure's mean.
  std::span<const double> values;
  /// The largest distance from the mean of any outcome's value.
  double farthest;

  [[nodiscard]] double count(std::size_t outcome) const { return as_real<double>(counts[outcome]); }

  /// Only in a small game: the sum over matches of the product of two outcomes' rounds.
  [[nodiscard]] long double product(std::size_t one, std::size_t other) const {
    const auto [low, high] = std::minmax(one, other);
    return as_real(counts[layout.events + high * (high + 1) / 2 + low]);
  }

  /// In a small game: a quick test that every outcome is plainly common, or never occurred.
  [[nodiscard]] bool plainly_ordinary() const {
    for (std::size_t outcome = 0; outcome < layout.events; ++outcome) {
      if (counts[outcome] == 0) continue;
      const double even = count(outcome) * count(outcome) / matches;
      const auto squares = static_cast<double>(product(outcome, outcome));
      if (squares >= 2 * even || squares * (1 - 1e-9) - even < matches / 8) return false;
    }
    return true;
  }

  /// In a small game, each outcome that occurred is a departure.
  [[nodiscard]] std::vector<Departure> departures_by_outcome() const {
    std::vector<long double> with_length(layout.events);
    long double squared_lengths = 0;
    for (std::size_t outcome = 0; outcome < layout.events; ++outcome) {
      for (std::size_t other = 0; other < layout.events; ++other) {
        with_length[outcome] += product(outcome, other);
      }
      squared_lengths += with_length[outcome];
    }
    const bool equal_lengths = squared_lengths * matches <= (1 + 1e-12L) * rounds * rounds;

    std::vector<Departure> departures;
    departures.reserve(layout.events);
    for (std::size_t outcome = 0; outcome < layout.events; ++outcome) {
      if (counts[outcome] == 0) continue;
      const long double total = as_real(counts[outcome]);
      const long double share = total / rounds;
      const long double squares = product(outcome, outcome);
      // The squared differences between each match's count and its length's share of the total.
      const auto spread = static_cast<double>(squares - 2 * share * with_length[outcome] +
                                              share * share * squared_lengths);
      if (spread <= 1e-15L * squares) continue;
      // Kish's effective number, of the counts or of their shares: unequal lengths are not rarity.
      auto having = static_cast<double>(
          std::max(total * total / squares, 1 / (1 / matches + spread / (total * total))));
      // Counts are whole, so a small spread means that few matches differ from the usual count.
      if (equal_lengths && spread < matches / 8) {
        having = std::min(having, matches / 2 * (1 - std::sqrt(1 - 4 * spread / matches)));
      }
      const double effect = values[outcome] / rounds;
      departures.push_back({having, spread * effect * effect * matches / (matches - 1)});
    }
    return departures;
  }

  /// A large game's tally has no products by outcome, so all but the commonest are one departure.
  [[nodiscard]] Departure departure_from_commonest(double variance) const {
    const auto rarer = [&](std::size_t a, std::size_t b) { return counts[a] < counts[b]; };
    const double usual =
        values[std::max_element(events.begin(), events.end(), rarer) - events.begin()];
    double distance = 0;
    for (std::size_t i = 0; i < events.size(); ++i) {
      distance += count(events[i]) / rounds * std::abs(values[i] - usual);
    }
    return {matches / (1 + (matches - 1) * variance / (distance * distance)), variance};
  }

  [[nodiscard]] double allowance(double variance) const {
    const SampledMean sample{matches, variance, farthest};
    if (variance == 0) return rare_allowance(sample, {});
    if (layout.small)
      return plainly_ordinary() ? 0 : rare_allowance(sample, departures_by_outcome());
    return rare_allowance(sample, std::array{departure_from_commonest(variance)});
  }
};

}  // namespace tourney::host
