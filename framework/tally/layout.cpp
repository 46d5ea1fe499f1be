#include "tally/layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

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
std::int64_t signs_against_others(const Game& game, std::size_t seat, std::size_t event) {
  std::int64_t signs = 0;
  for (const auto& other : game.payoffs) {
    signs += (game.payoffs[seat][event] > other[event] ? 1 : 0) -
             (game.payoffs[seat][event] < other[event] ? 1 : 0);
  }
  return signs;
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
      digit_bits(feature_bits - static_cast<unsigned>(std::bit_width(longest_repetition(rules)))),
      leads(seats) {
  const Game& game = rules.game;
  const ExactPayoffs exact(game);
  for (std::size_t seat = 0; seat < seats; ++seat) {
    for (std::size_t event = 0; event < events; ++event) {
      const Big& units = exact.units[seat][event];
      if (units != 0) digits = std::max<std::size_t>(digits, msb(abs(units)) / digit_bits + 1);
      leads[seat].push_back(static_cast<double>(units - exact.units[0][event]));
    }
  }

  const bool cooperation = game.has_cooperation();
  steps.assign(events, std::vector<std::int64_t>(cooperation_feature(cooperation ? seats + 1 : 0)));
  const Big base = Big(std::uint64_t{1} << digit_bits);
  for (std::size_t event = 0; event < events; ++event) {
    std::vector<std::int64_t>& step = steps[event];
    step[rounds_feature] = 1;
    for (std::size_t seat = 0; seat < seats; ++seat) {
      step[relative_feature(seat)] = signs_against_others(game, seat, event);
      Big rest = exact.units[seat][event];
      for (std::size_t digit = 0; digit + 1 < digits; ++digit, rest /= base) {
        step[payoff_feature(seat, digit)] = static_cast<std::int64_t>(rest % base);
      }
      step[payoff_feature(seat, digits - 1)] = static_cast<std::int64_t>(rest);
      if (cooperation)
        step[cooperation_feature(seat)] =
            1 - static_cast<std::int64_t>(event >> (seats - 1 - seat) & 1U);
    }
    if (cooperation) step[cooperation_feature(seats)] = event % outcomes == 0 ? 1 : 0;
  }
  largest_steps.resize(steps.front().size());
  for (const std::vector<std::int64_t>& step : steps) {
    for (std::size_t i = 0; i < step.size(); ++i)
      largest_steps[i] = std::max<std::uint64_t>(largest_steps[i], std::abs(step[i]));
  }
  features = small ? events : steps.front().size();

  if (curves || rules.record.probes) {
    points = points_of(rules, std::max<std::size_t>(1, most_curve_cells / (window(1) - window(0))));
  }
}

}  // namespace tourney::host
