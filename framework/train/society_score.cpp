#include "train/society_score.hpp"

#include <fmt/format.h>

#include "model/error.hpp"
#include "tally/interval.hpp"
#include "train/pupil.hpp"

namespace tourney::host::train {

using Goal = Training::Goal;

Estimate society_score(const Tournament& tournament, Goal goal, const CandidateMatches& matches,
                       std::size_t slot, std::size_t candidate) {
  const Pairing types = tournament.pairings[0];
  Sample sample;
  std::uint64_t societies = 0;
  matches.each_record(slot, candidate, [&](const MatchRecord& match) {
    // A candidate's society has one period, and then the final window.
    const std::vector<AgentTotals>& totals = match.society.totals;
    AgentTotals sum;
    for (std::size_t type = 0; type < types.size(); ++type) {
      const bool pupil = types[type] == tournament.train->player;
      if (pupil == (goal == Goal::avg_payoff)) sum += totals.at(pupil ? type : types.size() + type);
    }
    if (sum.rounds == 0) return;
    sample.add((goal == Goal::others_cooperation ? sum.cooperation : sum.payoff) / sum.rounds);
    ++societies;
  });
  if (societies == 0) {
    const Entrant& pupil = pupil_of(tournament);
    throw SpecError(fmt::format(
        "{}: {} cannot be scored, since the agents that `train.objective` measures played no round "
        "in the meetings that it covers; give them neighbours, or more meetings",
        pupil.origin, pupil.name));
  }
  const Interval mean = sample.interval();
  return {mean.mean, societies > 1 ? std::optional(mean.se) : std::nullopt, societies};
}

}  // namespace tourney::host::train
