#include "standings/standings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "standings/field/field_rater.hpp"
#include "tally/worst_case.hpp"

namespace tourney::host {
namespace {

/// Figures within this share of their size differ by rounding alone: about 16 units in the last
/// place, which covers payoffs such as 0.1, a pairing's mean and the mean over opponents.
constexpr double rounding = 0x1p-48;

double without_residue(double value, double size) {
  return std::abs(value) <= rounding * size ? 0 : value;
}

struct Place {
  double value;
  std::uint32_t row;
};

/// Returns the rows in order of rank, keeping their present order within one.
std::vector<Place> rank_by(Standings& standings, Interval Standing::*figure, Rank Standing::*rank) {
  const bool is_share = figure == &Standing::relative || figure == &Standing::win_rate;
  const auto size = [&](const Place& place) {
    // Tiny shares of alpha-rank are precise, and still order the entrants.
    if (figure == &Standing::alpha_rank) return place.value;
    return is_share ? 1 : std::max(standings[place.row].size, std::abs(place.value));
  };
  std::vector<Place> places;
  places.reserve(standings.size());
  for (std::uint32_t row = 0; row < standings.size(); ++row) {
    places.push_back({(standings[row].*figure).mean, row});
  }
  std::stable_sort(places.begin(), places.end(),
                   [](const Place& a, const Place& b) { return a.value > b.value; });
  for (auto first = places.begin(); first != places.end();) {
    const Place leader = *first;
    const auto end = std::find_if(first + 1, places.end(), [&](const Place& place) {
      return leader.value - place.value > rounding * std::max(size(leader), size(place));
    });
    std::sort(first, end, [](const Place& a, const Place& b) { return a.row < b.row; });
    const auto shared = static_cast<std::uint32_t>(first - places.begin() + 1);
    for (; first != end; ++first) {
      (standings[first->row].*figure).mean = leader.value;
      (standings[first->row].*rank).rank = shared;
    }
  }
  return places;
}

/// Two entrants are separated when their intervals do not overlap, at a width at which those of
/// the whole pool hold together. Unlike a test of differences, that holds however the entrants'
/// matches correlate them.
void bound_ranks(Standings& standings, Interval Standing::*figure, Rank Standing::*rank) {
  const std::size_t uncertain =
      std::count_if(standings.begin(), standings.end(),
                    [&](const Standing& standing) { return (standing.*figure).se > 0; });
  const auto ends = [&](const Standing& standing) {
    const Interval& known = standing.*figure;
    const double half = std::isnan(known.se) ? std::numeric_limits<double>::infinity()
                                             : known.joint_ci95(uncertain);
    return std::pair(known.mean - half, known.mean + half);
  };
  std::vector<double> lows;
  std::vector<double> highs;
  for (const Standing& standing : standings) {
    lows.push_back(ends(standing).first);
    highs.push_back(ends(standing).second);
  }
  std::sort(lows.begin(), lows.end());
  std::sort(highs.begin(), highs.end());
  const auto above = [](const std::vector<double>& sorted, double value) {
    return static_cast<std::uint32_t>(sorted.end() -
                                      std::upper_bound(sorted.begin(), sorted.end(), value));
  };
  for (Standing& standing : standings) {
    const auto [low, high] = ends(standing);
    (standing.*rank).best = 1 + above(lows, high);
    (standing.*rank).worst = above(highs, low) + (high > low ? 0 : 1);
  }
}

/// Both rest on the same matches. Adding their errors is safe however they are correlated.
Interval aggregate_of(const Interval& payoff, const Interval& worst) {
  const double freedom = payoff.se == 0  ? worst.freedom
                         : worst.se == 0 ? payoff.freedom
                                         : std::min(payoff.freedom, worst.freedom);
  return {payoff.mean + worst.mean, payoff.se + worst.se, payoff.ci95 + worst.ci95, freedom};
}

/// One entrant's sums over its ranked pairings.
struct Sums : SideSums {
  std::uint64_t opponents = 0;
  WeightedEstimate current_opponent;
  WorstCase worst_case;

  void add(const PlayedPairing& played, const Side& side) {
    SideSums::add(side, played.weight);
    current_opponent.add(side.payoff, played.weight);
    if (!played.last_of_group) return;
    ++opponents;
    worst_case.add(std::exchange(current_opponent, {}).divided_by(1));
  }
};

}  // namespace

Interval Standing::*ranked_figure(RankBy rule) {
  switch (rule) {
    case RankBy::final_window:
      return &Standing::final_payoff;
    case RankBy::relative:
      return &Standing::relative;
    case RankBy::wins:
      return &Standing::win_rate;
    case RankBy::worst_case:
      return &Standing::worst_case;
    case RankBy::aggregate:
      return &Standing::aggregate;
    case RankBy::nash_average:
      return &Standing::nash_average;
    case RankBy::alpha_rank:
      return &Standing::alpha_rank;
    case RankBy::average:
      break;
  }
  return &Standing::payoff;
}

std::span<const Standing> in_pool(const Standings& standings, RankingPool pool) {
  const auto inside = [&](const Standing& standing) { return standing.pool == pool; };
  const auto first = std::find_if(standings.begin(), standings.end(), inside);
  return {first, std::find_if_not(first, standings.end(), inside)};
}

void assign_ranks(Standings& standings, RankBy rule) {
  rank_by(standings, &Standing::relative, &Standing::relative_rank);
  bound_ranks(standings, &Standing::relative, &Standing::relative_rank);
  const std::vector<Place> order = rank_by(standings, ranked_figure(rule), &Standing::rank);
  bound_ranks(standings, ranked_figure(rule), &Standing::rank);
  Standings sorted;
  sorted.reserve(order.size());
  for (const Place& place : order) sorted.push_back(standings[place.row]);
  standings = std::move(sorted);
}

Standings standings_of(const Tournament& tournament, const PlayedPairings& pairings,
                       const std::function<void(const PlayedPairing&, SideReader&)>& visit) {
  SideReader reader(tournament.rules);
  return standings_of_sides(tournament, pairings.entrants(), [&](const SideVisitor& add) {
    pairings.each_pairing([&](const PlayedPairing& played) {
      played.each_side([&](std::size_t seat, Seats seats) {
        if (played.ranked) add(played, seat, reader.side(played, seats));
      });
      visit(played, reader);
    });
  });
}

Standings standings_of_sides(const Tournament& tournament,
                             const std::vector<std::uint32_t>& entrants,
                             const std::function<void(const SideVisitor&)>& each_side) {
  std::vector<Sums> by_entrant(tournament.entrants->size());
  std::optional<FieldRater> rater;
  if (tournament.ratings) rater.emplace(tournament);
  each_side([&](const PlayedPairing& played, std::size_t seat, const Side& side) {
    by_entrant[played.pairing[seat]].add(played, side);
    if (rater) rater->add(played, seat, side);
  });

  std::map<RankingPool, Standings> pools;
  for (const std::uint32_t entrant : entrants) {
    const Sums& sums = by_entrant[entrant];
    if (sums.opponents == 0) continue;
    const auto opponents = static_cast<double>(sums.opponents);
    const RankingPool pool = tournament.pairings.pool_of(entrant);
    Standing& standing = pools[pool].emplace_back();
    standing.pool = pool;
    standing.entrant = entrant;
    standing.opponents = sums.opponents;
    standing.payoff = sums.payoff.divided_by(opponents);
    standing.relative = sums.relative.divided_by(opponents);
    standing.final_payoff = sums.final_payoff.divided_by(opponents);
    standing.win_rate = sums.wins.divided_by(opponents);
    standing.worst_case = sums.worst_case.result();
    standing.size = sums.size / opponents;
    standing.margin = without_residue(sums.margin / opponents, standing.size);
    standing.payoff.mean = without_residue(standing.payoff.mean, standing.size);
    standing.relative.mean = without_residue(standing.relative.mean, 1);
    standing.aggregate = aggregate_of(standing.payoff, standing.worst_case);
  }
  Standings standings;
  for (auto& [pool, members] : pools) {
    if (rater) rater->rate(members);
    assign_ranks(members, tournament.rank_by);
    standings.insert(standings.end(), members.begin(), members.end());
  }
  return standings;
}

}  // namespace tourney::host
