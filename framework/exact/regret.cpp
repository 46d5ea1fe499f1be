#include "exact/regret.hpp"

namespace tourney::host {
namespace {

/// Whether the seat has no table, and faces a player whose best response is known.
bool has_regret(const Tournament& tournament, const Exact& exact, const Pairing& members,
                std::size_t seat) {
  return has_responder_noise(tournament.rules, (*tournament.entrants)[members[seat]].noise) &&
         exact.player(members[seat], seat).states == 0 &&
         exact.player(members[1 - seat], 1 - seat).response.has_value();
}

}  // namespace

Spec regret_matches(Spec spec, const std::vector<Exact>& exact) {
  for (std::size_t index = 0; index < exact.size(); ++index) {
    Tournament& tournament = spec.tournaments[index];
    std::vector<std::uint64_t> kept;
    for (std::uint64_t number = 0; number < tournament.pairings.size(); ++number) {
      const Pairing members = tournament.pairings[number];
      if (members.size() > 2) break;
      if (has_regret(tournament, exact[index], members, 0) ||
          has_regret(tournament, exact[index], members, 1)) {
        kept.push_back(number);
      }
    }
    tournament.pairings = tournament.pairings.subset(std::move(kept));
    tournament.rules.record = {};
  }
  return spec;
}

std::vector<Regret> regrets(const Tournament& played, const Tallies& tallies, const Exact& exact) {
  std::vector<Regret> found;
  if (tallies.empty()) return found;
  const Figures figures(played.rules);
  for (std::uint64_t number = 0; number < tallies.size(); ++number) {
    if (tallies[number].empty()) continue;
    const Tally tally = Tally::decode(tallies[number]);
    const Pairing members = played.pairings[number];
    const std::uint32_t seat = has_regret(played, exact, members, 0) ? 0 : 1;
    const auto payoff = [&](Window window) {
      return figures.estimate(tally, 1U << seat, Measure::payoff, window);
    };
    found.push_back({members, seat,
                     exact.player(members[1 - seat], 1 - seat).response->responder_payoff,
                     payoff(Window::whole()), payoff(Window::last())});
  }
  return found;
}

}  // namespace tourney::host
