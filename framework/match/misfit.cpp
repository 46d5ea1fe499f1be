#include "match/misfit.hpp"

#include <algorithm>
#include <utility>

#include "match/abi_size.hpp"
#include "match/call_marker.hpp"

namespace tourney::host {
namespace {

constexpr std::uint32_t most_table_states = 4096;
constexpr std::uint32_t most_states_tried = 8;

}  // namespace

std::optional<std::string> Misfits::reason(const LoadedEntrant& entrant, std::uint32_t seat,
                                           const SeatView& view, Referee& referee) {
  const std::uint32_t lacking = view.demands() & ~known_members(entrant.strategy()).handles;
  if (lacking == 0) return std::nullopt;
  if ((lacking & TOURNEY_HANDLES_SIGNALS) != 0) {
    return "this game shows signals in place of the others' moves, and it would take them for "
           "moves";
  }
  if (ignores_payoffs(entrant, seat, referee)) return std::nullopt;
  const bool by_state = (view.traits & TOURNEY_GAME_STATE_PAYOFFS) != 0;
  return std::string("this game's payoffs depend on ") +
         (by_state ? "its state" : "what a player does not see") +
         ", and it may learn from one fixed table. If it reads only moves or its reward, build it "
         "again with this tourney's SDK, or set TOURNEY_HANDLES_STATES";
}

// The evidence is a finite-state table that stays the same when the payoffs change sign, when
// they are moved above or below all that the game can pay, and when they are those of other states.
bool Misfits::ignores_payoffs(const LoadedEntrant& entrant, std::uint32_t seat, Referee& referee) {
  const Automaton table = referee.automaton(entrant, seat, most_table_states);
  if (table.states == 0) return false;
  if (variants_.empty()) {
    Rules rules = *rules_;
    Game& game = rules.game;
    for (game.start = 0; game.start < std::min<std::size_t>(game.states.size(), most_states_tried);
         ++game.start) {
      if (game.start != rules_->game.start) variants_.emplace_back(rules, *options_);
    }
    game.start = rules_->game.start;
    double span = 0;
    for (std::size_t own = 0; own < game.seats(); ++own) {
      const auto [lowest, highest] = game.payoff_range(own);
      span = std::max(span, highest - lowest + 1);
    }
    for (const auto& [factor, shift] : {std::pair{-1.0, 0.0}, {1.0, span}, {1.0, -span}}) {
      game.payoffs = rules_->game.payoffs;
      for (std::vector<double>& payoffs : game.payoffs) {
        for (double& payoff : payoffs) payoff = factor * payoff + shift;
      }
      variants_.emplace_back(rules, *options_);
    }
  }
  try {
    return std::all_of(variants_.begin(), variants_.end(), [&](Referee& variant) {
      return variant.automaton(entrant, seat, most_table_states) == table;
    });
  } catch (const Fault&) {
    return false;
  }
}

}  // namespace tourney::host
