#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/entrant.hpp"
#include "model/rules.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Why a strategy with these needs cannot play, as the end of "it needs", or nothing.
std::string unmet_needs(std::uint32_t needs, const Rules& rules);

/// Throws SpecError for the first entrant whose strategy needs another kind of game. It passes over
/// a contest's entries, which the session disqualifies instead.
void check_needs(const std::vector<Entrant>& entrants, const Rules& rules);

/// Throws SpecError for what has no meaning where signals stand in place of the others' moves.
void check_signals(const Section& spec, const std::vector<Entrant>& entrants, const Rules& rules);

}  // namespace tourney::host
