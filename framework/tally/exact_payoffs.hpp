#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cstdint>
#include <vector>

#include "model/game.hpp"

namespace tourney::host {

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

/// A game's payoffs as whole numbers of one unit. Each is read as its fraction, or else as the
/// shortest decimal that gives its double, which is what the spec said: 0.1 + 0.2 ties with 0.3.
struct ExactPayoffs {
  explicit ExactPayoffs(const Game& game);

  /// Each different payoff. A large game has few.
  std::vector<Big> units;
  /// [seat][event]: which of those the seat gets.
  std::vector<std::vector<std::uint32_t>> kinds;
  /// How many units make a payoff of 1.
  long double units_in_one = 1;
};

}  // namespace tourney::host
