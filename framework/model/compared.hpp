#pragma once

#include <string_view>

#include "model/rules.hpp"

/// How `tourney compare` gives two entrants the same random numbers.
namespace tourney::host {

/// The stream key of both. No name has a tab, so these streams are new to every learner, and the
/// file that it takes its learning from stays out of them.
inline constexpr std::string_view compared_stream_key = "\tcompared";

/// In an asymmetric game either entrant may take any seat that one of them has in the spec.
inline void set_compared_seat_orders(Rules& rules) {
  rules.several_seat_orders = !rules.game.symmetric();
}

}  // namespace tourney::host
