#pragma once

#include <vector>

#include "model/spec.hpp"
#include "model/training.hpp"
#include "run/session.hpp"
#include "train/search/space.hpp"

/// The pupil is the entrant that a tournament trains.
namespace tourney::host::train {

inline const Entrant& pupil_of(const Tournament& tournament) {
  return (*tournament.entrants)[tournament.train->player];
}

/// The declaration of the pupil's searched parameter with that number.
inline const ParameterInfo& searched_parameter(const Entrant& pupil, std::size_t number) {
  return pupil.strategy->parameters[pupil.searched->all[number].index];
}

/// Whether an entrant's executed move may differ from the one that it intended.
inline bool moves_can_slip(const Rules& rules, const Entrant& entrant) {
  return rules.noise_of(entrant.noise) > 0 || rules.random_opening > 0 || rules.game.has_turns();
}

/// The pupil with these values of its searched parameters.
Entrant trained(const Entrant& pupil, const std::vector<Value>& values);

/// The space of the spec's pupil. Throws SpecError unless every tournament trains the same one in
/// the same way.
Space space_of(Session& session);

}  // namespace tourney::host::train
