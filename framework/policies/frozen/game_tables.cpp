#include "policies/frozen/game_tables.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "model/seat_view.hpp"
#include "output/csv_writer.hpp"

namespace tourney::host {
namespace {

std::vector<double> values_of(const std::vector<std::string>& names) {
  std::vector<double> values;
  values.reserve(names.size());
  for (const std::string& name : names) values.push_back(csv_number(name).value_or(NAN));
  if (std::any_of(values.begin(), values.end(), [](double value) { return std::isnan(value); })) {
    values.assign(names.size(), NAN);
  }
  return values;
}

}  // namespace

GameTables::GameTables(const Game& of)
    : game(of),
      machine(of),
      outcomes(static_cast<std::uint32_t>(of.outcomes())),
      has_cooperation(of.has_cooperation()),
      has_turns(of.has_turns()),
      seats(of.seats()) {
  std::uint32_t place = outcomes;
  for (std::size_t index = 0; index < seats.size(); ++index) {
    Seat& seat = seats[index];
    SeatView view(game, index);
    seat.actions = static_cast<std::uint32_t>(game.actions[index].size());
    place /= seat.actions;
    seat.place = place;
    seat.views = static_cast<std::uint32_t>(view.outcomes);
    seat.seen = std::move(view.seen);
    for (std::size_t event = 0; event < game.events(); ++event) {
      seat.action.push_back(static_cast<std::uint8_t>(game.action_of(event, index)));
    }
    seat.value = values_of(game.actions[index]);
    seat.payoffs = game.payoff_range(index);
  }
}

}  // namespace tourney::host
