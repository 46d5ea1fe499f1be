#include "model/game.hpp"

#include <algorithm>
#include <cmath>

#include "model/text/names.hpp"

namespace tourney::host {
namespace {

/// Whether the game is the same when each of the seats from `first` on moves to the next, and the
/// last to `first`. All seats have the same actions.
bool survives_rotation(const Game& game, std::size_t first) {
  const std::size_t base = game.actions.front().size();
  // The rotating seats' actions are the last digits of an event.
  std::size_t top = 1;
  for (std::size_t seat = first + 1; seat < game.seats(); ++seat) top *= base;
  for (std::size_t event = 0; event < game.events(); ++event) {
    const std::size_t digits = event % (top * base);
    const std::size_t rotated = event - digits + digits % base * top + digits / base;
    for (std::size_t seat = 0; seat < game.seats(); ++seat) {
      const std::size_t image = seat < first ? seat : seat + 1 < game.seats() ? seat + 1 : first;
      if (game.payoffs[seat][event] != game.payoffs[image][rotated]) return false;
      if (game.signals.empty()) continue;
      if (game.signals[seat].by_event[event] != game.signals[image].by_event[rotated]) return false;
    }
    if (!game.next.empty() && game.next[event] != game.next[rotated]) return false;
  }
  return true;
}

}  // namespace

bool names_cooperation(std::string_view action) {
  const std::string word = normalised(action);
  return word == "c" || word == "coop" || word == "cooperate" || word == "cooperation";
}

bool names_defection(std::string_view action) {
  const std::string word = normalised(action);
  return word == "d" || word == "defect" || word == "defection";
}

Game Game::dilemma(double r, double s, double t, double p) {
  return {"", {{"C", "D"}, {"C", "D"}}, {{r, s, t, p}, {r, t, s, p}}};
}

std::size_t Game::action_of(std::size_t outcome, std::size_t seat) const {
  std::size_t place = 1;
  for (std::size_t later = seats() - 1; later > seat; --later) place *= actions[later].size();
  return outcome / place % actions[seat].size();
}

std::size_t Game::seen_from(std::size_t outcome, std::size_t seat) const {
  std::size_t seen = action_of(outcome, seat);
  for (std::size_t other = 0; other < seats(); ++other) {
    if (other != seat) seen = seen * actions[other].size() + action_of(outcome, other);
  }
  return seen;
}

bool Game::has_turns() const {
  return std::any_of(states.begin(), states.end(),
                     [&](const GameState& state) { return state.movers != (1U << seats()) - 1; });
}

bool Game::has_chance() const {
  return !shocks.empty() ||
         std::any_of(next.begin(), next.end(), [](const auto& to) { return to.size() > 1; });
}

// A rotation of all seats and a swap of the last two generate every permutation.
bool Game::symmetric() const {
  const auto named_alike = [&](const Signals& own) { return own.names == signals.front().names; };
  if (std::count(actions.begin(), actions.end(), actions.front()) != std::ssize(actions) ||
      has_turns() || !std::all_of(signals.begin(), signals.end(), named_alike)) {
    return false;
  }
  return survives_rotation(*this, 0) && (seats() <= 2 || survives_rotation(*this, seats() - 2));
}

bool Game::has_cooperation() const {
  return std::all_of(actions.begin(), actions.end(), [&](const auto& names) {
    if (names.size() != 2) return false;
    return cooperation_in_words ? names_cooperation(names[0]) && names_defection(names[1])
                                : names[0] == "C" && names[1] == "D";
  });
}

PayoffRange Game::payoff_range(std::size_t seat) const {
  const auto [low, high] = std::minmax_element(payoffs[seat].begin(), payoffs[seat].end());
  return {*low, *high};
}

PayoffRange Game::payoff_range() const {
  PayoffRange all = payoff_range(0);
  for (std::size_t seat = 1; seat < seats(); ++seat) {
    const auto [low, high] = payoff_range(seat);
    all = {std::min(all.low, low), std::max(all.high, high)};
  }
  return all;
}

double Game::profit_gain(double payoff, std::size_t seat) const {
  if (monopoly_payoffs.empty()) return NAN;
  return (payoff - competitive_payoffs[seat]) /
         (monopoly_payoffs[seat] - competitive_payoffs[seat]);
}

const Fraction* Game::fraction_of(double payoff) const {
  const double size = std::abs(payoff);
  const auto found = std::partition_point(fractions.begin(), fractions.end(),
                                          [&](const Fraction& f) { return f.value() < size; });
  return found != fractions.end() && found->value() == size ? &*found : nullptr;
}

}  // namespace tourney::host
