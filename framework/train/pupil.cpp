#include "train/pupil.hpp"

#include <fmt/format.h>

#include "model/error.hpp"

namespace tourney::host::train {
namespace {

bool same_search(const Training& a, const Training& b) {
  return a.goal == b.goal && a.worst_of_sweep == b.worst_of_sweep &&
         a.evaluations == b.evaluations && a.seconds == b.seconds;
}

}  // namespace

Entrant trained(const Entrant& pupil, const std::vector<Value>& values) {
  Entrant entrant = pupil;
  for (std::size_t i = 0; i < values.size(); ++i) {
    entrant.parameters[pupil.searched->all[i].index] = values[i];
  }
  entrant.searched = nullptr;
  return entrant;
}

Space space_of(Session& session) {
  const Spec& spec = session.spec();
  const Tournament& first = spec.tournaments.front();
  bool own_moves_matter = false;
  for (const Tournament& tournament : spec.tournaments) {
    const std::string where = spec.tournament_suffix(tournament.sweep_values);
    if (!tournament.train) {
      throw SpecError(
          fmt::format("{}: there is nothing to train{}. Mark the parameters to find, as in "
                      "{{strategy: memory-one, params: {{cd: {{search: [0, 1]}}}}}}",
                      session.file().string(), where));
    }
    if (!same_search(*tournament.train, *first.train)) {
      throw SpecError(
          session.file().string() +
          ": one search serves the whole sweep, so of `train` only `hold_out` can be swept");
    }
    own_moves_matter |= moves_can_slip(tournament.rules, pupil_of(tournament));
  }
  Space space(session.pool(), pupil_of(first), own_moves_matter);
  for (const Tournament& tournament : spec.tournaments) {
    if (tournament.entrants == first.entrants) continue;
    const Entrant& pupil = pupil_of(tournament);
    if (pupil.name == pupil_of(first).name &&
        space.same_as(Space(session.pool(), pupil, own_moves_matter))) {
      continue;
    }
    throw SpecError(fmt::format(
        "{}: one champion plays the whole sweep, so the sweep cannot change what is searched{}",
        pupil.origin, spec.tournament_suffix(tournament.sweep_values)));
  }
  return space;
}

}  // namespace tourney::host::train
