#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "model/spec.hpp"
#include "standings/played_pairings.hpp"
#include "standings/side.hpp"
#include "tally/interval.hpp"

namespace tourney::host {

/// From 1, within a pool. In 95% of runs, every entrant's true rank is from `best` to `worst`.
struct Rank {
  std::uint32_t rank = 0;
  std::uint32_t best = 0;
  std::uint32_t worst = 0;
};

/// An entrant's figures over its ranked pairings, with its opponents weighted equally.
struct Standing {
  std::uint32_t entrant = 0;
  RankingPool pool = RankingPool::everyone;
  std::uint64_t opponents = 0;
  Rank rank;
  Rank relative_rank;
  Interval payoff;
  Interval relative;
  Interval final_payoff;
  Interval win_rate;
  /// The payoff against the opponent that leaves it least.
  Interval worst_case;
  /// The payoff plus the worst case.
  Interval aggregate;
  /// These three are NaN unless the tournament has `ratings`.
  Interval nash_average{NAN, NAN, NAN};
  Interval alpha_rank{NAN, NAN, NAN};
  double nash_weight = NAN;
  /// How many entrants those ratings treat as one, itself included.
  std::uint32_t copies = 0;
  double margin = 0;
  /// The mean absolute payoff, to which rounding errors are proportional.
  double size = 0;
};

/// The entrants that have a ranked pairing: pool by pool, best first, and by name within a rank.
using Standings = std::vector<Standing>;

/// Ranks the entrants of a tournament, and shows each pairing to `visit` with the reader that has
/// just read its sides. Reading is most of the cost, so a caller that needs the sides too should
/// take them here.
Standings standings_of(const Tournament& tournament, const PlayedPairings& pairings,
                       const std::function<void(const PlayedPairing&, SideReader&)>& visit);

/// The same from sides, however they were read. `each_side` passes its argument every side of every
/// ranked pairing, group by group. `entrants` are in the order of their names.
using SideVisitor = std::function<void(const PlayedPairing&, std::size_t seat, const Side&)>;
Standings standings_of_sides(const Tournament& tournament,
                             const std::vector<std::uint32_t>& entrants,
                             const std::function<void(const SideVisitor&)>& each_side);

/// Those of one pool.
std::span<const Standing> in_pool(const Standings& standings, RankingPool pool);

/// The figure that `rank` follows.
Interval Standing::*ranked_figure(RankBy rule);

/// Gives both ranks to the members of one pool, and sorts by the first. Figures that differ only by
/// rounding are made equal.
void assign_ranks(Standings& standings, RankBy rule);

}  // namespace tourney::host
