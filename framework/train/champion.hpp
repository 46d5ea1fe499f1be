#pragma once

#include <optional>
#include <vector>

#include "train/field_objective.hpp"
#include "train/search/search.hpp"
#include "train/summaries.hpp"
#include "train/transitions.hpp"

namespace tourney::host::train {

/// The winner of a search, with all that the results say of it.
struct Champion {
  std::vector<Value> values;
  Contender judged;
  /// The entrant that does best in the pupil's place, if the search was long enough to ask.
  std::optional<Contender> rival;
  /// The leader of the first generation.
  std::optional<Contender> first;
  /// The best machine of each size that the search met.
  std::vector<Contender> by_size;
  /// [case]: the long-run payoff of a best response, or NaN.
  std::vector<double> ceilings;
  /// [tournament]
  std::vector<std::vector<Arrow>> transitions;

  /// With whom the champion's gains are compared.
  [[nodiscard]] const Contender* baseline() const {
    return rival ? &*rival : first ? &*first : nullptr;
  }
};

/// Picks the champion of a search that has ended, and judges it on seeds that the search never saw.
/// Throws SpecError if no candidate can play.
Champion choose_champion(Session& session, Search& search, const Space& space,
                         FieldObjective& objective);

}  // namespace tourney::host::train
