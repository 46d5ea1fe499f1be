#include "standings/suite/endings.hpp"

#include <algorithm>
#include <numeric>

#include "tally/rare_outcomes.hpp"

namespace tourney::host {
namespace {

bool dominates(const Game& game, std::size_t better, std::size_t worse) {
  bool gain = false;
  for (const std::vector<double>& payoffs : game.payoffs) {
    if (payoffs[better] < payoffs[worse]) return false;
    gain |= payoffs[better] > payoffs[worse];
  }
  return gain;
}

/// In falling order of payoffs, seat by seat, an outcome comes after all that dominate it.
std::vector<bool> pareto_optima(const Game& game) {
  std::vector<std::size_t> order(game.outcomes());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    const auto differs =
        std::find_if(game.payoffs.begin(), game.payoffs.end(),
                     [&](const auto& payoffs) { return payoffs[a] != payoffs[b]; });
    return differs != game.payoffs.end() && (*differs)[a] > (*differs)[b];
  });
  std::vector<bool> optimal(order.size());
  std::vector<std::size_t> found;
  for (const std::size_t outcome : order) {
    optimal[outcome] = std::none_of(found.begin(), found.end(), [&](std::size_t other) {
      return dominates(game, other, outcome);
    });
    if (optimal[outcome]) found.push_back(outcome);
  }
  return optimal;
}

std::vector<bool> pure_equilibria(const Game& game) {
  std::vector<bool> stable(game.outcomes(), true);
  std::size_t stride = stable.size();
  for (std::size_t seat = 0; seat < game.seats(); ++seat) {
    const std::vector<double>& payoffs = game.payoffs[seat];
    stride /= game.actions[seat].size();
    for (std::size_t outcome = 0; outcome < stable.size(); ++outcome) {
      const std::size_t first = outcome - game.action_of(outcome, seat) * stride;
      for (std::size_t action = 0; stable[outcome] && action < game.actions[seat].size();
           ++action) {
        stable[outcome] = payoffs[first + action * stride] <= payoffs[outcome];
      }
    }
  }
  return stable;
}

}  // namespace

OutcomeKinds::OutcomeKinds(const Game& game)
    : pareto_optimal(pareto_optima(game)), equilibrium(pure_equilibria(game)) {}

Endings<Estimate> endings_of(const OutcomeKinds& kinds, const Figures& figures,
                             const TallyView& tally) {
  const std::span<const Count> counts = figures.endings(tally);
  const std::uint64_t matches = figures.repetitions(tally);
  const auto share = [&](Count count, bool possible) {
    return share_of_matches(static_cast<double>(count) / static_cast<double>(matches), matches,
                            possible && figures.random(tally));
  };
  const auto share_in = [&](const std::vector<bool>& kind) {
    Count count = 0;
    for (const std::size_t outcome : figures.occurred(tally, counts)) {
      if (kind[outcome]) count += counts[outcome];
    }
    return share(count, std::find(kind.begin(), kind.end(), true) != kind.end());
  };
  return {share_in(kinds.pareto_optimal), share_in(kinds.equilibrium),
          share(matches - figures.total(tally, counts), true)};
}

void EndingSums::add(const Endings<Estimate>& endings, double weight) {
  sums_.pareto_optimal.add(endings.pareto_optimal, weight);
  sums_.equilibrium.add(endings.equilibrium, weight);
  sums_.unsettled.add(endings.unsettled, weight);
  weight_ += weight;
}

Endings<Interval> EndingSums::mean() const {
  return {sums_.pareto_optimal.divided_by(weight_), sums_.equilibrium.divided_by(weight_),
          sums_.unsettled.divided_by(weight_)};
}

}  // namespace tourney::host
