#pragma once

#include <set>
#include <string>
#include <vector>

#include "run/context.hpp"
#include "run/schedule/match_range.hpp"
#include "worker/task_failure.hpp"

namespace tourney::run {

using Names = std::set<std::string>;

/// Blames a seat in the unit's first pairing.
Verdict verdict_on(const Venue& venue, const Unit& unit, std::size_t seat, const Mishap& mishap);

/// The verdicts that disqualify, one for each entrant, by name. A fault against a disqualified
/// opponent does not count: the tournament without that opponent has no such match, and the
/// standings must not depend on which fault was found first.
std::vector<Verdict> upheld(const std::vector<Verdict>& verdicts);

Names entrants_of(const std::vector<Verdict>& verdicts);

/// Says on standard error who cannot be reproduced, and who is out, why, and how to see it.
void announce(const Results& results);

}  // namespace tourney::run
