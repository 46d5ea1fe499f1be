#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/spec.hpp"

namespace tourney::host::train {

/// The pupil's pairings with one opponent, or one group of them, in one tournament. A society is
/// one case, whose pairing has its types.
struct Case {
  std::uint32_t tournament = 0;
  /// Several where seats differ.
  std::vector<Pairing> pairings;
  std::string opponent;
  bool held_out = false;
};

/// The cases of every tournament, in order. Throws SpecError if the pupil has nobody to train
/// against, or its society cannot show the objective.
std::vector<Case> cases_of(const Spec& spec);

}  // namespace tourney::host::train
