#include "model/seat_view.hpp"

#include <tourney/abi.h>

#include <algorithm>
#include <span>

namespace tourney::host {
namespace {

/// The seats that move in a state, as the players of the view from `seat`.
std::uint32_t movers_seen(const Game& game, std::size_t state, std::size_t seat) {
  std::uint32_t movers = game.moves_in(state, seat) ? 1 : 0;
  for (std::size_t other = 0; other < game.seats(); ++other) {
    if (other == seat || !game.moves_in(state, other)) continue;
    const std::size_t player = other < seat ? other + 1 : other;
    movers |= 1U << (game.signals.empty() ? player : 1);
  }
  return movers;
}

std::vector<double> means_against_random_play(const Game& game, std::size_t seat) {
  const std::size_t actions = game.actions[seat].size();
  const std::size_t replies = game.outcomes() / actions;
  std::vector<double> means(game.state_count() * actions);
  for (std::size_t event = 0; event < game.events(); ++event) {
    means[game.state_of(event) * actions + game.action_of(event, seat)] +=
        game.shock_chance(game.shock_of(event)) * game.payoffs[seat][event] / replies;
  }
  return means;
}

}  // namespace

SeatView::SeatView(const Game& game, std::size_t seat) : actions{game.actions[seat]} {
  const Signals* const signals = game.signals.empty() ? nullptr : &game.signals[seat];
  for (std::size_t other = 0; other < game.seats(); ++other) {
    if (other != seat) actions.push_back(game.actions[other]);
  }
  if (signals != nullptr) {
    traits |= TOURNEY_GAME_SIGNALS;
    if (actions.size() != 2 || actions[1] != signals->names) traits |= TOURNEY_GAME_FOREIGN_SIGNALS;
    actions.resize(2);
    actions[1] = signals->names;
    mean_payoffs = means_against_random_play(game, seat);
  }
  for (const auto& names : actions) outcomes *= names.size();
  for (std::size_t event = 0; event < game.events(); ++event) {
    seen.push_back(static_cast<std::uint16_t>(
        signals != nullptr
            ? game.action_of(event, seat) * signals->names.size() + signals->by_event[event]
            : game.seen_from(event, seat)));
  }
  for (std::size_t state = 0; state < game.state_count(); ++state) {
    movers.push_back(movers_seen(game, state, seat));
  }
  if (game.has_turns()) traits |= TOURNEY_GAME_TURNS;

  payoffs = payoffs_of(game, seat);
  for (std::size_t event = 0; !game.plain() && event < game.events(); ++event) {
    if (payoffs[game.state_of(event) * outcomes + seen[event]] != game.payoffs[seat][event]) {
      traits |= TOURNEY_GAME_HIDDEN_PAYOFFS;
    }
  }
  if (!std::equal(payoffs.begin() + static_cast<std::ptrdiff_t>(outcomes), payoffs.end(),
                  payoffs.begin())) {
    traits |= TOURNEY_GAME_STATE_PAYOFFS;
  }
}

std::vector<double> SeatView::payoffs_of(const Game& game, std::size_t seat) const {
  const std::size_t per_state = game.events() / game.state_count();
  std::vector<double> means;
  for (std::size_t first = 0; first < game.events(); first += per_state) {
    const auto own = std::span(game.payoffs[seat]).subspan(first, per_state);
    const std::size_t row = means.size();
    means.resize(row + outcomes, *std::min_element(own.begin(), own.end()));
    std::vector<double> weights(outcomes);
    for (std::size_t i = 0; i < per_state; ++i) {
      const double chance = game.shock_chance(game.shock_of(i));
      double& weight = weights[seen[first + i]];
      double& mean = means[row + seen[first + i]];
      // A running mean is exact where all the payoffs are equal.
      mean = weight == 0 ? own[i] : mean + (own[i] - mean) * chance / (weight + chance);
      weight += chance;
    }
  }
  return means;
}

std::uint32_t SeatView::demands() const {
  std::uint32_t flags = 0;
  if ((traits & (TOURNEY_GAME_STATE_PAYOFFS | TOURNEY_GAME_HIDDEN_PAYOFFS)) != 0) {
    flags |= TOURNEY_HANDLES_STATES;
  }
  if ((traits & TOURNEY_GAME_FOREIGN_SIGNALS) != 0) flags |= TOURNEY_HANDLES_SIGNALS;
  return flags;
}

}  // namespace tourney::host
