#pragma once

#include "run/journal/journal.hpp"
#include "run/reuse/match_keys.hpp"
#include "run/schedule/progress.hpp"

namespace tourney::host {

/// The run that takes matches over. Its journal has begun.
struct PresentRun {
  const Spec& spec;
  const MatchKeys& keys;
  Progress& progress;
  Journal& journal;
  /// Of all that it has taken so far.
  double matches_reused = 0;
  Count rounds_reused = 0;
};

/// Adds to the present run each range of an earlier run's journal that it would otherwise play.
/// Returns whether it then has all that the journal holds. Throws DamagedData at the first damaged
/// record, and what was added before that is sound.
bool transfer_matches(Journal& earlier, const MatchKeys& earlier_keys, PresentRun& present);

}  // namespace tourney::host
