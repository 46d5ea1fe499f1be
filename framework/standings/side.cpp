#include "standings/side.hpp"

#include <algorithm>
#include <bit>

namespace tourney::host {
namespace {

/// About 25 MB.
constexpr std::size_t most_cached_sides = 80'000;

}  // namespace

template <class Visit>
void SideReader::each_share(const TallyView& tally, std::span<const Count> counts, Seats seats,
                            Visit visit) const {
  const double whole = as_real<double>(figures_.total(tally, counts)) * std::popcount(seats);
  for (const std::size_t outcome : figures_.occurred(tally, counts)) {
    if (counts[outcome] == 0) continue;
    const double share = as_real<double>(counts[outcome]) / whole;
    for (Seats rest = seats; rest != 0; rest &= rest - 1) {
      visit(std::countr_zero(rest), outcome, share);
    }
  }
}

const TallyView& SideReader::tally(const PlayedPairing& played) {
  if (latest_kind_ != played.kind) {
    latest_ = Tally::decode(*played.tally);
    view_ = latest_;
    latest_kind_ = played.kind;
    latest_sides_.clear();
  }
  return view_;
}

const Side& SideReader::side(const PlayedPairing& played, Seats seats) {
  if (played.kind < cached_.size()) {
    for (const Side& known : cached_[played.kind]) {
      if (known.seats == seats) return known;
    }
  }
  const TallyView& decoded = tally(played);
  for (const Side& known : latest_sides_) {
    if (known.seats == seats) return known;
  }
  if (figures_.random(decoded) || cached_sides_ == most_cached_sides) {
    return latest_sides_.emplace_back(read(decoded, seats));
  }
  ++cached_sides_;
  if (cached_.size() <= played.kind) cached_.resize(played.kind + 1);
  return cached_[played.kind].emplace_back(read(decoded, seats));
}

Side SideReader::read(const TallyView& tally, Seats seats) const {
  Side side;
  side.seats = seats;
  side.repetitions = figures_.repetitions(tally);
  side.payoff = figures_.estimate(tally, seats, Measure::payoff);
  side.final_payoff = figures_.estimate(tally, seats, Measure::payoff, Window::last());
  side.relative = figures_.estimate(tally, seats, Measure::relative);
  side.wins = figures_.wins(tally, seats);
  side.margin = figures_.mean(tally, seats, Measure::margin);
  each_share(tally, figures_.outcomes(tally), seats,
             [&](int seat, std::size_t outcome, double share) {
               side.size += share * std::abs(game_.payoffs[seat][outcome]);
             });
  if (has_cooperation_) side.conduct = conduct(tally, seats);
  return side;
}

std::vector<double> SideReader::action_shares(const TallyView& tally, Seats seats,
                                              Window window) const {
  std::size_t actions = 0;
  for (const auto& names : game_.actions) actions = std::max(actions, names.size());
  std::vector<double> shares(actions);
  each_share(tally, figures_.outcomes(tally, window), seats,
             [&](int seat, std::size_t outcome, double share) {
               shares[game_.action_of(outcome, seat)] += share;
             });
  return shares;
}

Conduct SideReader::conduct(const TallyView& tally, Seats seats) const {
  Conduct conduct;
  conduct.cooperation = figures_.mean(tally, seats, Measure::cooperation);
  conduct.first_move = 0;
  each_share(tally, figures_.first_outcomes(tally), seats,
             [&](int seat, std::size_t first, double share) {
               if (game_.action_of(first, seat) == 0) conduct.first_move += share;
             });
  if (game_.seats() != 2) return conduct;
  conduct.outcomes = {};
  each_share(tally, figures_.outcomes(tally), seats,
             [&](int seat, std::size_t outcome, double share) {
               conduct.outcomes.at(game_.seen_from(outcome, seat)) += share;
             });
  for (std::size_t seen = 0; seen < 4; ++seen) {
    conduct.cooperation_after.at(seen) = figures_.cooperation_after(tally, seats, seen);
  }
  conduct.good_partner = figures_.good_partner(tally, seats);
  return conduct;
}

}  // namespace tourney::host
