#pragma once

#include <algorithm>
#include <cstdint>
#include <tourney/lane_array.hpp>

namespace tourney::q_learning {

/// An action this many temperatures below the best is never sampled. Its weight would be under
/// 2^-24, the resolution of the sampler's random numbers.
inline constexpr double certain_gap = 17;

/// The sampler's random number is the top bits of the round's word.
inline constexpr int draw_bits = 24;

/// Stands for a temperature of 0. It is finite so that equal values stay equally likely.
inline constexpr double most_inverse_temperature = 1e280;

/// Q-values closer than this tie. It is the threshold that the sampler applies, in floats, at a
/// temperature of 0.
inline constexpr double least_distinct_gap = (certain_gap - 0x1p-20) / most_inverse_temperature;

struct Exploration;
/// `Exploration::decay` for the lanes' own values, in vectors.
void decay_lanes(Exploration& exploration, std::size_t lanes);

/// The epsilon and the temperature of the next move.
struct Exploration {
  double epsilon_decay = 1;
  double cooling = 1;
  /// Of every lane, unless `by_lane`. No lane's own epsilon is then higher than this one.
  double epsilon = 0;
  double inverse_temperature = most_inverse_temperature;
  /// Loaded lanes have each their own, since they may have learned for different times.
  bool by_lane = false;
  LaneArray<double> epsilons;
  LaneArray<double> inverse_temperatures;

  /// An epsilon as a chance out of 2^31. Once that is 0, so is epsilon.
  static constexpr double whole_chance = 0x1p31;
  [[nodiscard]] bool has_epsilon() const { return epsilon * whole_chance >= 1; }
  [[nodiscard]] std::int32_t highest_exploring_draw() const {
    return static_cast<std::int32_t>(static_cast<std::int64_t>(epsilon * whole_chance) - 1);
  }
  [[nodiscard]] bool explores() const { return by_lane || has_epsilon(); }
  static double bounded(double inverse) {
    return std::clamp(inverse, 1 / most_inverse_temperature, most_inverse_temperature);
  }

  [[nodiscard]] double epsilon_of(std::size_t lane) const {
    return by_lane ? epsilons[lane] : epsilon;
  }
  [[nodiscard]] double inverse_temperature_of(std::size_t lane) const {
    return by_lane ? inverse_temperatures[lane] : inverse_temperature;
  }

  void set_lane(std::size_t lanes, std::size_t lane, double own_epsilon, double own_inverse) {
    if (!by_lane) {
      epsilons.reset(lanes, 1, epsilon);
      inverse_temperatures.reset(lanes, 1, inverse_temperature);
      by_lane = true;
    }
    epsilon = std::max(epsilon, own_epsilon);
    epsilons[lane] = own_epsilon;
    inverse_temperatures[lane] = own_inverse;
  }

  void decay(std::size_t lanes) {
    if (by_lane) decay_lanes(*this, lanes);
    decay_shared();
  }
  void decay_shared() {
    if (epsilon > 0) epsilon = has_epsilon() ? epsilon * epsilon_decay : 0;
    // Once it can cool no further, the division is spared.
    if (cooling > 1 || (cooling < 1 && inverse_temperature < most_inverse_temperature))
      inverse_temperature = bounded(inverse_temperature / cooling);
  }
};

}  // namespace tourney::q_learning
