#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "solver/machine.hpp"
#include "solver/markov/intractable.hpp"
#include "solver/markov/jagged_array.hpp"

namespace tourney::host {

/// A round's event, which in a plain game is its outcome, and the match state that follows.
struct Step {
  std::uint32_t to;
  std::uint32_t event;
  double chance;
};

/// The match states that can be reached, each with its steps. State 0 is the start, whose steps
/// stand for the whole opening and have no event.
///
/// A random ending is a step back to the start. The chain's long-run average is then a match's
/// total over its length, except that the step from the start takes a round and pays nothing. Each
/// round before `min_rounds` has states of its own, from which no match ends.
using MatchChain = JaggedArray<Step>;

inline constexpr std::size_t most_match_states = 65'536;
inline constexpr std::size_t most_steps = 8'000'000;

/// An order for `Chain::reduce` that keeps its rows short.
std::vector<std::uint32_t> removal_order(const MatchChain& match);

/// A state, as a `StateSpace` numbers it, and its chance.
struct WeightedState {
  std::uint64_t to;
  double chance;
  bool operator==(const WeightedState&) const = default;
};

/// A step to a state as a `StateSpace` numbers it.
struct Successor {
  std::uint64_t to;
  std::uint32_t event;
  double chance;
};

/// The distribution of the state after the random opening.
template <class StateSpace>
std::vector<WeightedState> after_opening(StateSpace& space, const Rules& rules) {
  const std::size_t outcomes = rules.game.outcomes();
  std::vector<WeightedState> now{{0, 1}};
  std::vector<WeightedState> next;
  std::vector<Successor> successors;
  if (rules.random_opening > 0) {
    now.reserve(32);
    next.reserve(32);
    successors.reserve(outcomes);
  }
  for (std::uint32_t round = 0; round < rules.random_opening; ++round) {
    next.clear();
    for (const WeightedState& from : now) {
      const double each = from.chance / static_cast<double>(outcomes);
      successors.clear();
      space.follow(from.to, true, successors);
      for (const Successor& way : successors) next.push_back({way.to, each * way.chance});
      if (next.size() > most_steps)
        throw Intractable("the random opening can end in too many ways");
    }
    merge_links(next);
    if (next == now) break;
    now.swap(next);
  }
  double total = 0;
  for (WeightedState& state : now) {
    state.to = space.enter(state.to);
    total += state.chance;
  }
  if (std::abs(total - 1) > 1e-6) throw Intractable("its table does not cover the random opening");
  return now;
}

/// A `StateSpace` numbers states as it likes, with 0 as the start. `follow(from, opening,
/// successors)` appends the ways in which a round can go, in the opening as if every joint move
/// were certain. `enter` maps a state of the opening to one of play.
template <class StateSpace>
MatchChain build_match_chain(StateSpace& space, const Rules& rules) {
  // A state, and the rounds still to play before the match may end.
  using Stage = std::pair<std::uint64_t, std::uint64_t>;
  std::vector<Stage> found;
  found.reserve(32);
  found.emplace_back(0, 0);
  // Each state's row in the chain. Small state numbers, the usual case, skip the hash table.
  std::vector<std::uint32_t> low(256);
  std::unordered_map<std::uint64_t, std::uint32_t> high;
  std::map<Stage, std::uint32_t> early;
  MatchChain match;
  match.reserve(32, 128);
  const auto add = [&](std::uint64_t to, std::uint64_t wait, std::uint32_t event, double chance) {
    std::uint32_t& number = wait > 0 ? early[{to, wait}] : to < low.size() ? low[to] : high[to];
    if (number == 0) {
      number = static_cast<std::uint32_t>(found.size());
      found.emplace_back(to, wait);
    }
    match.add({number, event, chance});
  };

  for (const WeightedState& start : after_opening(space, rules)) {
    add(start.to, rules.min_rounds - 1, 0, start.chance);
  }
  match.end_row();
  std::vector<Successor> successors;
  successors.reserve(16);
  while (match.size() < found.size()) {
    if (found.size() > most_match_states || match.items().size() > most_steps) {
      throw TooManyStates();
    }
    const std::uint64_t from = found[match.size()].first;
    const std::uint64_t wait = found[match.size()].second;
    const double ending = wait > 0 ? 0 : rules.end_probability;
    successors.clear();
    space.follow(from, false, successors);
    for (const auto& [to, event, chance] : successors) {
      if (ending < 1) add(to, wait > 0 ? wait - 1 : 0, event, chance * (1 - ending));
      if (ending > 0) match.add({0, event, chance * ending});
    }
    match.end_row();
  }
  return match;
}

}  // namespace tourney::host
