#include "evolve/types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "model/error.hpp"
#include "model/population/evolution.hpp"
#include "model/text/number.hpp"
#include "spec/players/pairing_schemes.hpp"

namespace tourney::host {
namespace {

using Populations = std::vector<Types::Population>;

void check_size(const Populations& populations, std::size_t seats) {
  constexpr double most_payoffs = 1e6;
  const std::size_t types = populations.back().end;
  double payoffs = static_cast<double>(seats);
  for (const auto& population : populations) payoffs *= population.types();
  if (populations.size() == 1) {
    payoffs = static_cast<double>(types) * pairing_schemes::count_multisets(types, seats - 1);
  }
  if (payoffs <= most_payoffs) return;
  throw SpecError(
      fmt::format("evolve takes at most {} payoffs between types, and these players in {} seats "
                  "have {}; use fewer players",
                  grouped(most_payoffs), seats, grouped(payoffs)));
}

/// Appends every way to take one more opponent from each of `sources`, in rising order.
void extend(Types::Opponents& chosen, std::span<const Types::Population* const> sources,
            std::vector<Types::Opponents>& columns) {
  if (sources.empty()) return columns.push_back(chosen);
  const std::uint32_t first = std::max(sources.front()->first, chosen.empty() ? 0 : chosen.back());
  for (std::uint32_t type = first; type < sources.front()->end; ++type) {
    chosen.push_back(type);
    extend(chosen, sources.subspan(1), columns);
    chosen.pop_back();
  }
}

}  // namespace

Types::Types(const Tournament& tournament, const std::vector<bool>& left_out)
    : seats_(tournament.rules.game.seats()) {
  const Evolution& evolution = tournament.evolve.value();
  const Game& game = tournament.rules.game;
  populations_.resize(evolution.by_seat.empty() && one_population_can_play(game) ? 1 : seats_);
  both_orders_ = populations_.size() == 1 && game.has_turns();
  for (std::size_t seat = 0; seat < populations_.size(); ++seat) {
    Population& population = populations_[seat];
    population.first = static_cast<std::uint32_t>(size());
    for (std::uint32_t entrant = 0; entrant < tournament.entrants->size(); ++entrant) {
      const auto members = evolution.by_seat.empty() ? evolution.population[entrant]
                                                     : evolution.by_seat[seat][entrant];
      if (!members || (!left_out.empty() && left_out[entrant])) continue;
      members_.push_back(*members);
      entrants_.push_back(entrant);
      population.members += *members;
    }
    population.end = static_cast<std::uint32_t>(size());
  }
  check_size(populations_, seats_);
  list_columns();
}

Types::Types(std::vector<std::uint64_t> members)
    : members_(std::move(members)), entrants_(size()), populations_(1) {
  std::iota(entrants_.begin(), entrants_.end(), 0);
  populations_[0].end = static_cast<std::uint32_t>(size());
  populations_[0].members = std::accumulate(members_.begin(), members_.end(), std::uint64_t{0});
  list_columns();
}

void Types::list_columns() {
  for (std::size_t own = 0; own < populations_.size(); ++own) {
    std::vector<const Population*> sources;
    for (std::size_t seat = 0; seat < seats_; ++seat) {
      if (seat != own) sources.push_back(&populations_[seat % populations_.size()]);
    }
    Opponents chosen;
    extend(chosen, sources, populations_[own].columns);
  }
}

std::size_t Types::seat_of(std::size_t type) const {
  std::size_t seat = 0;
  while (type >= populations_[seat].end) ++seat;
  return seat;
}

Pairings Types::pairings(const std::vector<Entrant>& entrants) const {
  if (populations_.size() == 1) {
    // Seated by name, as in a round robin, so that the matches are those of `run`.
    Group members = entrants_;
    pairing_schemes::sort_by_name(members, entrants);
    if (both_orders_) return pairing_schemes::arrangements(std::move(members), seats_, true);
    return pairing_schemes::multisets(std::move(members), seats_, true);
  }
  const Population& first = populations_.front();
  return {first.end * first.columns.size(),
          [columns = std::make_shared<std::vector<Opponents>>(first.columns),
           of_type = entrants_](std::uint64_t number) {
            Pairing pairing{of_type[number / columns->size()]};
            for (const std::uint32_t type : (*columns)[number % columns->size()]) {
              pairing.push_back(of_type[type]);
            }
            return pairing;
          }};
}

std::vector<std::uint32_t> Types::seated(const Pairing& pairing) const {
  std::vector<std::uint32_t> types;
  for (const std::uint32_t entrant : pairing) {
    const Population& population = populations_[types.size() % populations_.size()];
    const auto end = entrants_.begin() + population.end;
    const auto found = std::lower_bound(entrants_.begin() + population.first, end, entrant);
    if (found == end || *found != entrant) return {};
    types.push_back(static_cast<std::uint32_t>(found - entrants_.begin()));
  }
  return types;
}

std::size_t Types::column(std::vector<std::uint32_t> seated, std::size_t seat) const {
  const std::vector<Opponents>& columns = population_of(seated[seat]).columns;
  seated.erase(seated.begin() + static_cast<std::ptrdiff_t>(seat));
  std::sort(seated.begin(), seated.end());
  return std::lower_bound(columns.begin(), columns.end(), seated) - columns.begin();
}

double Types::chance(std::size_t type, const Opponents& opponents, std::span<const double> counts,
                     bool infinite) const {
  double chance = 1;
  if (populations_.size() > 1) {
    for (const std::uint32_t opponent : opponents) {
      chance *= counts[opponent] / static_cast<double>(population_of(opponent).members);
    }
    return chance;
  }
  // The hypergeometric chance of drawing them in this order, times the number of orders.
  const double taken = infinite ? 0 : 1;
  const auto size = static_cast<double>(populations_.front().members);
  double alike = 0;
  for (std::size_t i = 0; i < opponents.size() && chance > 0; ++i) {
    alike = i > 0 && opponents[i] == opponents[i - 1] ? alike + 1 : 0;
    const auto drawn = static_cast<double>(i + 1);
    const double left = counts[opponents[i]] - taken * (alike + (opponents[i] == type ? 1 : 0));
    chance *= std::max(left, 0.0) * drawn / ((size - taken * drawn) * (alike + 1));
  }
  return chance;
}

}  // namespace tourney::host
