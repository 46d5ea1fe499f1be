#include "spec/games/game_check.hpp"

#include <fmt/format.h>

#include "model/limits.hpp"
#include "model/text/number.hpp"

namespace tourney::host {
namespace {

void drop_impossible_shocks(Game& game) {
  if (game.shocks.empty()) return;
  const std::size_t outcomes = game.outcomes();
  const auto drop_from = [&](auto& by_event) {
    const auto all = std::move(by_event);
    by_event = {};
    for (std::size_t event = 0; event < all.size(); ++event) {
      if (game.shocks[event / outcomes % game.shocks.size()].chance > 0)
        by_event.push_back(all[event]);
    }
  };
  for (std::vector<double>& payoffs : game.payoffs) drop_from(payoffs);
  for (Signals& signals : game.signals) drop_from(signals.by_event);
  drop_from(game.next);
  std::erase_if(game.shocks, [](const Shock& shock) { return shock.chance == 0; });
}

}  // namespace

void check_events(std::size_t states, std::size_t shocks, std::size_t outcomes,
                  const Field& field) {
  field.check_limit(states, limits::states, "states");
  field.check_limit(shocks, limits::shocks, "shocks");
  if (states * shocks * outcomes <= limits::outcomes) return;
  throw field.error(fmt::format(
      "states times shocks times joint actions is {} x {} x {} = {}, and the limit is {}", states,
      shocks, grouped(outcomes), grouped(states * shocks * outcomes), grouped(limits::outcomes)));
}

void check_game(Game& game, const Field& field) {
  check_events(game.state_count(), game.shock_count(), game.outcomes(), field);
  for (std::size_t seat = 0; seat < game.signals.size(); ++seat) {
    const std::size_t signals = game.signals[seat].names.size();
    field.check_limit(signals, limits::signals, "signals for one seat");
    const std::size_t views = game.state_count() * game.actions[seat].size() * signals;
    if (views <= limits::outcomes) continue;
    throw field.error(
        fmt::format("states times actions times signals is {} for seat {}, and the limit is {}",
                    grouped(views), seat, grouped(limits::outcomes)));
  }
  drop_impossible_shocks(game);
  if (game.shocks.size() == 1) game.shocks.clear();
  if (game.states.size() == 1) {
    game.states.clear();
    game.next.clear();
  }
}

}  // namespace tourney::host
