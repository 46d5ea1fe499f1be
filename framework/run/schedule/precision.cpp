#include "run/schedule/precision.hpp"

#include <algorithm>

#include "model/seats.hpp"

namespace tourney::host {

std::uint64_t checkpoint_from(std::uint64_t repetitions) {
  constexpr std::uint64_t block = 64;
  std::uint64_t blocks = 1;
  while (blocks * block < repetitions) blocks += (blocks + 3) / 4;
  return blocks * block;
}

std::uint64_t checkpoint_from(const Tournament& tournament, std::uint64_t repetitions) {
  const Rules& rules = tournament.rules;
  const std::uint64_t turn = rules.rounded_up_to_lengths(1);
  const std::uint64_t wanted = std::max(repetitions, tournament.min_repetitions);
  return turn * checkpoint_from(rules.rounded_up_to_lengths(wanted) / turn);
}

bool is_precise(const Tournament& tournament, std::uint64_t pairing, const Figures& figures,
                const Tally& tally) {
  const Pairing seated = tournament.pairings[pairing];
  const bool interchangeable = tournament.rules.game.symmetric();
  for (std::size_t seat = 0; seat < seated.size(); ++seat) {
    // The seats that one row of pairings.csv averages.
    const Seats side = interchangeable ? seats_held(seated, seat) : 1U << seat;
    const auto error = figures.estimate(tally, side, Measure::payoff).se;
    if (!error || *error > tournament.precision) return false;
  }
  return true;
}

}  // namespace tourney::host
