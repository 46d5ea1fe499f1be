#include "standings/suite/suite_pool.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::host {
namespace {

/// A mean over games as one estimate, of as many matches as give its degrees of freedom.
Estimate mean_of(const WeightedEstimate& sum, double games) {
  const Interval mean = sum.divided_by(games);
  if (std::isnan(mean.se)) return {mean.mean, std::nullopt, 1};
  return {mean.mean, mean.se,
          static_cast<std::uint64_t>(std::clamp(mean.freedom + 1.5, 2.0, 1e15))};
}

}  // namespace

SuitePool::SuitePool(const Tournament& first)
    : first_(first), by_entrant_(first.entrants->size()) {}

void SuitePool::start_game(const Game& game, const PlayedPairings& pairings) {
  entrants_ = pairings.entrants();
  ++games_;
  group_ = 0;
  kinds_.emplace(game);
  game_endings_ = {};
}

void SuitePool::add(const PlayedPairing& played, SideReader& reader) {
  if (group_ == groups_.size()) {
    groups_.push_back({{.pairing = played.pairing, .ranked = played.ranked},
                       std::vector<SideSums>(played.pairing.size())});
  }
  GroupSums& group = groups_[group_];
  if (played.last_of_group) ++group_;
  const Pairing& members = group.played.pairing;
  const Endings<Estimate> endings = endings_of(*kinds_, reader.figures(), reader.tally(played));
  group.endings.add(endings, played.weight);
  if (played.ranked) game_endings_.add(endings, played.weight);
  played.each_side([&](std::size_t seat, Seats seats) {
    const std::uint32_t entrant = played.pairing[seat];
    const auto place = std::find(members.begin(), members.end(), entrant) - members.begin();
    group.sides.at(place).add(reader.side(played, seats), played.weight);
    if (played.ranked) by_entrant_[entrant].endings.add(endings, played.weight);
  });
}

void SuitePool::end_game(const Standings& standings) {
  for (const Standing& standing : standings) {
    EntrantSums& sums = by_entrant_[standing.entrant];
    sums.rank.add(standing.rank.rank);
    sums.payoff.add(standing.payoff.mean);
    sums.games_won += standing.rank.rank == 1 ? 1 : 0;
  }
}

void SuitePool::each_side(const std::function<void(const PlayedPairing&, std::size_t, const Side&,
                                                   const EndingSums&)>& visit) const {
  for (const GroupSums& group : groups_) {
    group.played.each_side([&](std::size_t seat, Seats seats) {
      const SideSums& sums = group.sides[seat];
      Side side;
      side.seats = seats;
      side.payoff = mean_of(sums.payoff, games_);
      side.final_payoff = mean_of(sums.final_payoff, games_);
      side.relative = mean_of(sums.relative, games_);
      side.wins = mean_of(sums.wins, games_);
      side.margin = sums.margin / games_;
      side.size = sums.size / games_;
      visit(group.played, seat, side, group.endings);
    });
  }
}

Standings SuitePool::standings() const {
  return standings_of_sides(first_, entrants_, [&](const SideVisitor& add) {
    each_side([&](const PlayedPairing& played, std::size_t seat, const Side& side,
                  const EndingSums& /*endings*/) {
      if (played.ranked) add(played, seat, side);
    });
  });
}

SuiteFigures SuitePool::figures(std::uint32_t entrant) const {
  const EntrantSums& sums = by_entrant_[entrant];
  return {sums.rank.interval().mean, sums.games_won, sums.payoff.interval(), sums.endings.mean()};
}

}  // namespace tourney::host
