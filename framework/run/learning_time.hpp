#pragma once

#include "model/spec.hpp"
#include "worker/pool.hpp"

namespace tourney::run {

/// Asks the entrants' strategies how long a match they need. The spec must have been resolved with
/// the usual default for `rounds`. Throws spec::Error if the length depends on an answer that
/// cannot be had.
spec::LearningTime learning_time(const spec::Spec& spec, Pool& pool);

}  // namespace tourney::run
