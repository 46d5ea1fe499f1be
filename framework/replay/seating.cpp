#include "replay/seating.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.hpp"

namespace tourney::host {

Pairing pairing_of(const Pairing& wanted, const Tournament& tournament, bool any_may_meet) {
  const Game& game = tournament.rules.game;
  if (wanted.size() != game.seats()) {
    throw SpecError(fmt::format("the game has {0} players, so name {0} entrants", game.seats()));
  }
  // Any two agents of a society may meet.
  if (any_may_meet || tournament.rules.society) return wanted;
  const bool symmetric = game.symmetric();
  Pairing reordered;
  for (std::uint64_t i = 0; i < tournament.pairings.size(); ++i) {
    Pairing pairing = tournament.pairings[i];
    if (!std::is_permutation(pairing.begin(), pairing.end(), wanted.begin())) continue;
    if (symmetric || pairing == wanted) return pairing;
    reordered = pairing;
  }
  if (reordered.empty())
    throw SpecError(
        "these entrants do not meet in the tournament; see the spec's `pairings` and `self_play`");
  return reordered;
}

}  // namespace tourney::host
