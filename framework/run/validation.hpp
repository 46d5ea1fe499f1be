// Checks of a resolved spec that come before any play. All but `entries_that_refuse` throw
// SpecError.
#pragma once

#include <map>
#include <string>

#include "model/spec.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

/// No entrant may leave its parameters to `search`.
void refuse_searches(const Spec& spec);

/// Each entrant must accept its parameters and the game. It leaves out a contest's entries.
void validate_entrants(const Spec& spec, Pool& pool);

/// Sets each entry up in a job of its own, so that its refusal or hang stops nothing else. Returns
/// the causes, by file.
std::map<std::string, std::string> entries_that_refuse(const Spec& spec, Pool& pool);

/// With `until_stable`, some entrant must learn.
void require_learner(const Spec& spec, Pool& pool);

}  // namespace tourney::host
