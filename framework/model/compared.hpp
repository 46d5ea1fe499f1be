#pragma once

#include <string_view>

#include "model/rules.hpp"

/// How `tourney compare` gives two entrants the same random numbers.
namespace tourney::host {

/// The stream key of both entrants. No name has a tab, so no learner can have been trained on these
/// streams. Unlike the streams of a name, they therefore do not change with an entrant's `from`.
inline constexpr std::string_view compared_stream_key = "\tcompared";

/// In an asymmetric game either entrant may take any seat that one of them has in the spec.
inline void set_compared_seat_orders(Rules& rules) {
  rules.several_seat_orders = !rules.game.symmetric();
}

}  // namespace tourney::host
