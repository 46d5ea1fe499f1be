#include "tally/layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <unordered_map>

#include "model/limits.hpp"
#include "tally/exact_payoffs.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_events_of_small_game = 8;
constexpr std::size_t most_events_of_dense_game = 500;
/// Two features and the repetitions multiply to less than 2^126.
constexpr unsigned feature_bits = (126 - std::bit_width(limits::repetitions)) / 2;
constexpr std::size_t most_curve_cells = std::size_t{1} << 20U;

/// For matches whose cap may lie far beyond their end: at least `first` apart, and
/// further in proportion to the round.
std::vector<std::uint64_t> widening_points(std::uint64_t first, std::uint64_t cap,
                                           std::uint64_t most) {
  std::vector<std::uint64_t> points;
  for (std::uint64_t share = 25; points.empty() || points.size() > most; --share) {
    if (share == 0) return {cap};
    points = {first};
    while (points.back() < cap) {
      points.push_back(std::min(cap, points.back() + std::max(first, points.back() / share)));
    }
  }
  return points;
}

/// Evenly spaced. With a random ending they stop where 95% of matches are over.
std::vector<std::uint64_t> points_of(const Rules& rules, std::uint64_t most) {
  std::uint64_t horizon = rules.episodes > 1 ? rules.episodes : longest_match(rules);
  if (rules.episodes == 1 && rules.end_probability > 0) {
    const double tail =
        std::min(static_cast<double>(horizon), std::ceil(3 / rules.end_probability));
    horizon = std::min(horizon, rules.min_rounds - 1 + static_cast<std::uint64_t>(tail));
  }
  const std::uint64_t count = std::min({horizon, std::uint64_t{rules.record.points}, most});
  if (rules.episodes == 1 && rules.until_stable > 0 && horizon > 20 * rules.until_stable) {
    return widening_points((rules.until_stable + 3) / 4, horizon, count);
  }
  std::vector<std::uint64_t> points;
  for (std::uint64_t i = 1; i <= count; ++i) points.push_back(horizon * i / count);
  return points;
}

/// Equation 2 of Wang, Mu and Han, summed over the opponents.
std::int64_t signs_against(double own, std::span<const double> payoffs) {
  std::int64_t signs = 0;
  for (const double other : payoffs) signs += (own > other ? 1 : 0) - (own < other ? 1 : 0);
  return signs;
}

/// [seat][event]: the seat's payoff less that of seat 0.
std::vector<std::vector<double>> leads_of(const ExactPayoffs& exact) {
  std::unordered_map<std::size_t, double> known;
  std::vector<std::vector<double>> leads;
  for (const std::vector<std::uint32_t>& kinds : exact.kinds) {
    std::vector<double>& own = leads.emplace_back(kinds.size());
    for (std::size_t event = 0; event < kinds.size(); ++event) {
      const std::uint32_t first = exact.kinds.front()[event];
      const auto [lead, fresh] = known.try_emplace(first * exact.units.size() + kinds[event]);
      if (fresh) lead->second = static_cast<double>(exact.units[kinds[event]] - exact.units[first]);
      own[event] = lead->second;
    }
  }
  return leads;
}

/// Each number as that many digits, the lowest first. Each digit has its number's sign.
std::vector<std::int64_t> cut_into_digits(const std::vector<Big>& numbers, std::size_t digits,
                                          unsigned bits) {
  const Big base = Big(std::uint64_t{1} << bits);
  std::vector<std::int64_t> all;
  for (Big rest : numbers) {
    for (std::size_t digit = 0; digit < digits; ++digit, rest /= base) {
      all.push_back(static_cast<std::int64_t>(rest % base));
    }
  }
  return all;
}

}  // namespace

std::uint64_t longest_match(const Rules& rules) {
  if (rules.rounds > 0) return rules.rounds;
  // A length comes from the logarithm of a 53-bit fraction, which is at least -37.
  return rules.min_rounds + static_cast<std::uint64_t>(37 / rules.end_probability);
}

Layout::Layout(const Rules& rules)
    : seats(rules.game.seats()),
      outcomes(rules.game.outcomes()),
      events(rules.game.events()),
      states(rules.game.state_count()),
      two_by_two(seats == 2 && outcomes == 4 && rules.game.actions[0].size() == 2),
      dilemma(seats == 2 && rules.game.has_cooperation()),
      curves(rules.record.curves),
      until_stable(rules.until_stable > 0),
      small(events <= most_events_of_small_game),
      sparse(events > most_events_of_dense_game && events == outcomes),
      digit_bits(feature_bits - static_cast<unsigned>(std::bit_width(longest_repetition(rules)))) {
  const Game& game = rules.game;
  const ExactPayoffs exact(game);
  units_in_one = exact.units_in_one;
  leads = leads_of(exact);
  for (const Big& units : exact.units) {
    if (units != 0) digits = std::max<std::size_t>(digits, msb(abs(units)) / digit_bits + 1);
  }
  const std::vector<std::int64_t> payoff_digits = cut_into_digits(exact.units, digits, digit_bits);

  const bool cooperation = game.has_cooperation();
  const std::size_t count = cooperation_feature(cooperation ? seats + 1 : 0);
  features = small ? events : count;
  largest_steps.resize(count);
  steps_.resize((events + 1) * count);
  std::vector<double> payoffs(seats);
  for (std::size_t event = 0; event < events; ++event) {
    for (std::size_t seat = 0; seat < seats; ++seat) payoffs[seat] = game.payoffs[seat][event];
    std::int64_t* const step = &steps_[event * count];
    step[rounds_feature] = 1;
    for (std::size_t seat = 0; seat < seats; ++seat) {
      step[relative_feature(seat)] = signs_against(payoffs[seat], payoffs);
      const std::int64_t* const own = &payoff_digits[exact.kinds[seat][event] * digits];
      for (std::size_t digit = 0; digit < digits; ++digit)
        step[payoff_feature(seat, digit)] = own[digit];
      if (cooperation)
        step[cooperation_feature(seat)] =
            1 - static_cast<std::int64_t>(event >> (seats - 1 - seat) & 1U);
    }
    if (cooperation) step[cooperation_feature(seats)] = event % outcomes == 0 ? 1 : 0;
    for (std::size_t i = 0; i < count; ++i)
      largest_steps[i] = std::max<std::uint64_t>(largest_steps[i], std::abs(step[i]));
  }

  if (curves || rules.record.probes) {
    points = points_of(rules, std::max<std::size_t>(1, most_curve_cells / (window(1) - window(0))));
  }
}

}  // namespace tourney::host
