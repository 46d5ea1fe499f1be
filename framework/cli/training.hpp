#pragma once

#include <functional>

#include "cli/command.hpp"
#include "train/field_objective.hpp"
#include "train/search/space.hpp"

/// What `train` and tourney-mpi have in common.
namespace tourney::host::cli {

/// The chance that `evolve` gives in its table of invasions. Empty unless that is the objective.
train::FixationChance fixation_in(const Spec& spec);

/// The spec's objective, for a session whose space has been checked by `train::space_of`.
train::FieldObjective objective_of(Session& session, const Arguments& arguments);

/// Searches, and publishes the champion. `measure` plays the search's requests, and `played` is
/// called after the last of them.
Status train_into(
    Session& session, const Arguments& arguments, const train::Space& space,
    train::FieldObjective& objective, train::Measurer measure,
    const std::function<void()>& played = [] {});

}  // namespace tourney::host::cli
