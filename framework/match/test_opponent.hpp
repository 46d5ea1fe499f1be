#pragma once

#include <cstdint>
#include <string_view>

#include "match/loaded_entrant.hpp"

namespace tourney::run {

/// The opponents against which `tourney check` tries a strategy. They play any game, and share a
/// batch.
enum class Partner : std::uint8_t { random, last_action, copy, contrary, cycle, sum, first_action };

/// Completes "an opponent that".
const char* habit(Partner partner);

match::Contestant sparring_partner(Partner partner, std::string_view name);

}  // namespace tourney::run
