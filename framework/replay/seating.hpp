#pragma once

#include "model/spec.hpp"

namespace tourney::host {

/// The entrants in the order given if they meet so, and otherwise as the tournament seats them.
/// Throws SpecError if they do not meet, unless `any_may_meet`, which keeps the order given.
Pairing pairing_of(const Pairing& wanted, const Tournament& tournament, bool any_may_meet);

}  // namespace tourney::host
