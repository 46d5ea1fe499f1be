#pragma once

#include "model/spec.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

/// Asks the entrants' strategies how long a match they need. The spec must have been resolved with
/// the usual default for `rounds`. Throws SpecError if the length depends on an answer that
/// cannot be had.
LearningTime learning_time(const Spec& spec, Pool& pool);

}  // namespace tourney::host
