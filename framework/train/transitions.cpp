#include "train/transitions.hpp"

#include <fmt/format.h>
#include <tourney/ext/automaton.h>

#include <algorithm>

#include "run/structures.hpp"
#include "tally/interner.hpp"
#include "train/pupil.hpp"
#include "train/search/state_machine.hpp"

namespace tourney::host::train {
namespace {

constexpr std::uint32_t most_states = 4096;
constexpr std::uint16_t unknown = UINT16_MAX;

std::string chances_text(std::span<const double> chances, const std::vector<std::string>& moves) {
  std::string text;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    if (chances[move] == 1) return moves[move];
    if (chances[move] == 0) continue;
    text += fmt::format("{}{} {:.3g}", text.empty() ? "" : ", ", moves[move], chances[move]);
  }
  return text;
}

/// Fills in the next states, by outcome. False if they are not certain.
bool follow_edges(const Automaton& table, StateMachine& machine) {
  return std::all_of(table.edges.begin(), table.edges.end(), [&](const Automaton::Edge& edge) {
    if (edge.intended == TOURNEY_OPENING_ROUND) return true;
    std::uint16_t& next = machine.row(edge.from)[edge.outcome].next;
    if (next == unknown) next = edge.to;
    return next == edge.to;
  });
}

}  // namespace

std::vector<Arrow> transitions_of(Pool& pool, const Rules& rules, const Entrant& entrant,
                                  std::uint32_t seat) {
  const Game& game = rules.game;
  if (game.seats() != 2 || !game.signals.empty()) return {};
  const std::vector<std::string>& own = game.actions[seat];
  const std::vector<std::string>& others = game.actions[1 - seat];
  const Automaton table = automaton_of(pool, rules, entrant, seat, most_states);
  if (table.states == 0 || table.by_game_state) return {};

  // Each edge's move is the number of what its state plays.
  StateMachine machine{static_cast<std::uint32_t>(game.outcomes()), {}};
  Interner plays;
  for (std::size_t state = 0; state < table.states; ++state) {
    const auto text = chances_text(std::span(table.moves).subspan(state * own.size()), own);
    machine.edges.insert(machine.edges.end(), machine.inputs,
                         {static_cast<std::uint16_t>(plays.number(text)), unknown});
  }
  if (!follow_edges(table, machine)) return {};
  const bool slips = moves_can_slip(rules, entrant);
  for (std::size_t state = 0; state < table.states; ++state) {
    const auto row = machine.row(state);
    const auto chances = std::span(table.moves).subspan(state * own.size(), own.size());
    const std::size_t sure = std::find(chances.begin(), chances.end(), 1) - chances.begin();
    for (std::size_t outcome = 0; outcome < row.size(); ++outcome) {
      // An outcome that cannot happen must not keep two states apart.
      if (!slips && sure < own.size())
        row[outcome] = row[sure * others.size() + outcome % others.size()];
      if (row[outcome].next == unknown) return {};
    }
  }

  machine = machine.minimised();
  std::vector<Arrow> transitions;
  for (std::uint32_t state = 0; state < machine.states(); ++state) {
    const auto row = machine.row(state);
    const bool repeats = std::equal(row.begin() + others.size(), row.end(), row.begin());
    for (std::size_t outcome = 0; outcome < (repeats ? others.size() : row.size()); ++outcome) {
      const std::string& other = others[outcome % others.size()];
      const std::string& mine = own[outcome / others.size()];
      const char* gap = mine.size() + other.size() > 2 ? " " : "";
      transitions.push_back({state + 1, plays.texts()[row[outcome].move],
                             repeats ? other : fmt::format("{}{}{}", mine, gap, other),
                             row[outcome].next + 1U});
    }
  }
  return transitions;
}

}  // namespace tourney::host::train
