#include "train/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/error.hpp"
#include "output/wording.hpp"
#include "train/pupil.hpp"

namespace tourney::host::train {
namespace {

using Goal = Training::Goal;

Case society_case(const Spec& spec, std::uint32_t tournament) {
  const Tournament& own = spec.tournaments[tournament];
  const Pairing types = own.pairings[0];
  const Goal goal = own.train->goal;
  const auto refuse = [&](bool wrong, std::string_view cause) {
    if (!wrong) return;
    throw SpecError(fmt::format("{}: {} cannot be trained, since {}{}", pupil_of(own).origin,
                                pupil_of(own).name, cause,
                                spec.tournament_suffix(own.sweep_values)));
  };
  refuse(std::count(types.begin(), types.end(), own.train->player) == 0,
         "it has no agents in `society.population`");
  refuse(goal != Goal::avg_payoff && types.size() == 1, "the society has no other agents");
  refuse(goal == Goal::others_cooperation && !own.rules.game.has_cooperation(),
         "this game has no cooperation; try `train.objective: others_payoff`");
  return {tournament, {types}, "the society"};
}

/// The groups that count in the pupil's row of the leaderboard.
void add_cases(const Spec& spec, std::uint32_t number, std::vector<Case>& cases) {
  const Tournament& tournament = spec.tournaments[number];
  if (tournament.rules.society) return cases.push_back(society_case(spec, number));
  const Training& training = *tournament.train;
  const bool self_play = tournament.rank_self_play && training.goal != Goal::fixation;
  std::map<Pairing, Case> by_members;
  for (std::uint64_t i = 0; i < tournament.pairings.size(); ++i) {
    Pairing pairing = tournament.pairings[i];
    const std::size_t held = std::count(pairing.begin(), pairing.end(), training.player);
    if (held == 0 || (held == pairing.size() && !self_play)) continue;
    Pairing members = pairing;
    std::sort(members.begin(), members.end());
    by_members[members].pairings.push_back(std::move(pairing));
  }
  bool any_to_train_on = false;
  for (auto& [members, one] : by_members) {
    const Pairing& first = one.pairings.front();
    one.tournament = number;
    one.opponent =
        opponents(*tournament.entrants, first,
                  std::find(first.begin(), first.end(), training.player) - first.begin());
    one.held_out = std::any_of(members.begin(), members.end(),
                               [&](std::uint32_t member) { return training.held_out[member]; });
    any_to_train_on |= !one.held_out;
    cases.push_back(std::move(one));
  }
  if (any_to_train_on) return;
  const Entrant& pupil = pupil_of(tournament);
  throw SpecError(fmt::format("{}: {} has nobody to train against, since {}{}", pupil.origin,
                              pupil.name,
                              by_members.empty() ? "it is in no pairing with another entrant"
                                                 : "`train.hold_out` takes all its opponents",
                              spec.tournament_suffix(tournament.sweep_values)));
}

}  // namespace

std::vector<Case> cases_of(const Spec& spec) {
  std::vector<Case> cases;
  for (std::uint32_t number = 0; number < spec.tournaments.size(); ++number) {
    add_cases(spec, number, cases);
  }
  return cases;
}

}  // namespace tourney::host::train
