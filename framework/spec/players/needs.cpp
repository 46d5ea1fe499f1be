#include "spec/players/needs.hpp"

#include <fmt/format.h>
#include <tourney/abi.h>

#include <algorithm>

#include "model/contest/entry.hpp"
#include "model/text/names.hpp"

namespace tourney::host {
namespace {

/// Each seat is shown its signals as the actions of an opponent.
std::string unmet_by_signals(std::uint32_t needs, const Game& game) {
  if ((needs & TOURNEY_NEEDS_OPPONENT_PAYOFFS) != 0) {
    return "to see its opponent's payoffs, which a game with signals hides";
  }
  for (std::size_t seat = 0; seat < game.seats(); ++seat) {
    const std::size_t signals = game.signals[seat].names.size();
    const bool as_many = (needs & (TOURNEY_NEEDS_TWO_ACTIONS | TOURNEY_NEEDS_SAME_ACTIONS)) != 0;
    if (as_many && signals != game.actions[seat].size()) {
      return fmt::format("as many signals as actions, and the game has {} and {}", signals,
                         game.actions[seat].size());
    }
  }
  return "";
}

}  // namespace

std::string unmet_needs(std::uint32_t needs, const Rules& rules) {
  const auto& actions = rules.game.actions;
  const auto [fewest, most] = std::minmax_element(
      actions.begin(), actions.end(), [](auto& a, auto& b) { return a.size() < b.size(); });
  if ((needs & TOURNEY_NEEDS_TWO_PLAYERS) != 0 && actions.size() != 2) {
    return fmt::format("two players, and the game has {}", actions.size());
  }
  if ((needs & TOURNEY_NEEDS_TWO_ACTIONS) != 0 && most->size() != 2) {
    return fmt::format("two actions for each player, and the game has {}", most->size());
  }
  if ((needs & TOURNEY_NEEDS_SAME_ACTIONS) != 0 && fewest->size() != most->size()) {
    return fmt::format("as many actions for one player as for another, and the game has {} and {}",
                       fewest->size(), most->size());
  }
  if (!rules.game.signals.empty()) return unmet_by_signals(needs, rules.game);
  if ((needs & TOURNEY_NEEDS_OPPONENT_PAYOFFS) != 0 && !rules.reveal.opponent_payoffs) {
    return "to see its opponent's payoffs; add `reveal: [opponent-payoffs]`";
  }
  return "";
}

void check_needs(const std::vector<Entrant>& entrants, const Rules& rules) {
  std::uint32_t met = 0;
  each_player(entrants, [&](const Entrant& entrant) {
    if ((entrant.strategy->needs & ~met) == 0 || is_entry(entrant)) return;
    if (const std::string cause = unmet_needs(entrant.strategy->needs, rules); !cause.empty()) {
      throw SpecError(fmt::format("{}: {} cannot play this game: it needs {}", entrant.origin,
                                  shown(entrant.name), cause));
    }
    met |= entrant.strategy->needs;
  });
}

void check_signals(const Section& spec, const std::vector<Entrant>& entrants, const Rules& rules) {
  if (rules.game.signals.empty()) return;
  constexpr const char* no_moves =
      "in this game players see signals and not moves, so they cannot mistake a move; make a "
      "signal unreliable with `shocks`";
  if (rules.perception_noise > 0) throw spec.required("perception_noise").error(no_moves);
  for (const Entrant& entrant : entrants) {
    if (entrant.noise.perception.value_or(0) == 0) continue;
    throw SpecError(fmt::format("{}: perception_noise: {}", entrant.origin, no_moves));
  }
  if (rules.reveal.opponent_payoffs) {
    throw spec.list("reveal").error(
        "a player that sees signals cannot be shown its opponents' payoffs, which follow from "
        "moves");
  }
}

}  // namespace tourney::host
