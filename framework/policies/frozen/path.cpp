#include "policies/frozen/path.hpp"

#include <algorithm>

#include "solver/long_run.hpp"

namespace tourney::host {
namespace {

double cycle_length_of(const Game& game, const MatchChain& chain, const std::vector<Link>& states) {
  std::vector<std::size_t> rounds;
  std::uint32_t state = states.front().to;
  do {
    const Step& first = chain[state].front();
    const std::size_t outcome = game.outcome_of(first.event);
    for (const Step& step : chain[state]) {
      if (step.to != first.to || game.outcome_of(step.event) != outcome) return NAN;
    }
    rounds.push_back(game.event(game.state_of(first.event), 0, outcome));
    state = first.to;
  } while (state != states.front().to && rounds.size() <= states.size());
  if (rounds.size() != states.size()) return NAN;

  // The players' memories may have a longer period than their moves, so find the shortest.
  std::ptrdiff_t period = 1;
  while (std::ssize(rounds) % period != 0 ||
         !std::equal(rounds.begin() + period, rounds.end(), rounds.begin())) {
    ++period;
  }
  return static_cast<double>(period);
}

}  // namespace

Path::Path(FrozenPlay& play) : means(play.tables().seats.size()) {
  const MatchChain& chain = play.chain();
  const std::vector<double> shares = long_run_shares(chain);
  for (std::uint32_t state = 1; state < shares.size(); ++state) {
    if (shares[state] == 0) continue;
    states.push_back({state, shares[state]});
    for (const Step& step : chain[state]) {
      add_event(means, play.tables(), step.event, shares[state] * step.chance);
    }
  }
  cycle_length = cycle_length_of(play.tables().game, chain, states);
}

}  // namespace tourney::host
