#include "match/tables/deterministic_table.hpp"

#include <tourney/ext/automaton.h>

#include <algorithm>
#include <span>
#include <utility>

namespace tourney::host {

std::optional<DeterministicTable> DeterministicTable::of(const Automaton& automaton,
                                                         std::size_t actions,
                                                         std::size_t outcomes) {
  constexpr std::uint16_t unset = UINT16_MAX;
  const std::size_t states = automaton.states;
  if (states == 0 || states >= unset || automaton.by_game_state) return std::nullopt;
  const std::vector<std::uint16_t> blank(states * outcomes, unset);
  DeterministicTable table{outcomes, {}, blank, blank};

  const auto possible = [](double chance) { return chance > 0; };
  for (std::size_t state = 0; state < states; ++state) {
    const auto chances = std::span(automaton.moves).subspan(state * actions, actions);
    if (std::count_if(chances.begin(), chances.end(), possible) != 1) return std::nullopt;
    table.moves.push_back(std::find_if(chances.begin(), chances.end(), possible) - chances.begin());
  }
  for (const Automaton::Edge& edge : automaton.edges) {
    if (edge.from >= states || edge.to >= states || edge.outcome >= outcomes) return std::nullopt;
    const bool opening = edge.intended == TOURNEY_OPENING_ROUND;
    if (!possible(edge.probability) || (!opening && edge.intended != table.moves[edge.from]))
      continue;
    auto& next = opening ? table.next_in_opening : table.next;
    const std::uint16_t before = std::exchange(next[edge.from * outcomes + edge.outcome], edge.to);
    if (before != unset && before != edge.to) return std::nullopt;
  }
  if (std::count(table.next.begin(), table.next.end(), unset) > 0) return std::nullopt;

  // Only the states that an opening can reach need its edges.
  std::vector<std::uint16_t>& opened = table.next_in_opening;
  const auto has_edges = [&](std::uint16_t state) {
    return state == unset ||
           std::count(&opened[state * outcomes], &opened[state * outcomes] + outcomes, unset) == 0;
  };
  if (!has_edges(0) || !std::all_of(opened.begin(), opened.end(), has_edges)) return std::nullopt;
  std::replace(opened.begin(), opened.end(), unset, std::uint16_t{0});
  return table;
}

}  // namespace tourney::host
