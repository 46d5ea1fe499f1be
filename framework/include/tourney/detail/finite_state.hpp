// The `settled` and `automaton` extensions for a plain struct, found by running copies of it.
#pragma once

#include <tourney/ext/settled.h>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <deque>
#include <string>
#include <tourney/detail/hooks.hpp>
#include <tourney/detail/state_bytes.hpp>
#include <tourney/table.hpp>
#include <type_traits>
#include <unordered_map>
#include <utility>

namespace tourney::detail {

/// A struct whose next moves depend on its members alone, and whose copies can be compared.
template <class S>
concept FiniteState =
    !asks_for<S, Turn>() && !asks_for<S, History>() && std::is_copy_constructible_v<S> &&
    (std::is_trivially_copyable_v<S> || std::equality_comparable<S>);

/// Whether `player` keeps to the cycle, without drawing, until it is back in its present state.
template <class S>
bool repeats(const S& player, const tourney_setup& setup, const tourney_cycle& cycle,
             std::uint64_t& steps) {
  // The state may repeat only after many cycles, so allow more steps as the match gets longer.
  const std::uint64_t most_steps = std::min<std::uint64_t>(cycle.round / 8, 1U << 16U);
  Branches branches;
  Random random(branches);
  S copy = player;
  while (steps <= most_steps) {
    for (std::uint32_t i = 0; i < cycle.period; ++i, ++steps) {
      const Action move = act(copy, {random});
      const Round round = Round::of(setup, move, cycle.outcomes[i], false);
      if (move != round.own()) return false;
      observe(copy, {.random = random, .round = &round});
      if (branches.drew()) return false;
    }
    if (same_state(copy, player)) return true;
  }
  return false;
}

/// Finds every state that a struct can reach, and the table that joins them.
template <class S>
class TableBuilder {
 public:
  TableBuilder(const tourney_setup& setup, std::uint32_t max_states)
      : setup_(&setup), max_states_(max_states) {}

  Table build(const S& start) {
    state_number(start);
    // First the states of an opening, so that only they get opening edges.
    for (std::uint32_t state = 0; state < states_.size(); ++state) {
      add_edges(state, states_[state], TOURNEY_OPENING_ROUND, 1);
    }
    for (std::uint32_t state = 0; state < states_.size(); ++state) add_moves(state);
    return std::move(table_);
  }

 private:
  template <class Call>
  static void each_path(const S& from, Call call) {
    Branches branches;
    Random random(branches);
    do {
      S copy = from;
      call(copy, random, branches);
      if (branches.untraceable()) {
        throw Refusal("it draws numbers that cannot be listed: use chance, below or pick");
      }
    } while (branches.advance());
  }

  void add_moves(std::uint32_t state) {
    const std::size_t row = table_.moves.size();
    const std::size_t first_edge = table_.edges.size();
    table_.moves.resize(row + setup_->actions[0]);
    each_path(states_[state], [&](S& player, Random& random, const Branches& branches) {
      const Action move = act(player, {random});
      if (move >= setup_->actions[0]) throw Refusal("it can play an illegal move");
      table_.moves[row + move] += branches.probability();
      add_edges(state, player, move, branches.probability());
    });
    for (std::size_t i = first_edge; i < table_.edges.size(); ++i) {
      table_.edges[i].probability /= table_.moves[row + table_.edges[i].intended];
    }
  }

  void add_edges(std::uint32_t from, const S& after_act, std::uint16_t intended, double weight) {
    const bool opening = intended == TOURNEY_OPENING_ROUND;
    for (int outcome = 0; outcome < static_cast<int>(setup_->outcomes); ++outcome) {
      const Action meant =
          opening ? Round::of(*setup_, 0, outcome, true).own() : static_cast<Action>(intended);
      const Round round = Round::of(*setup_, meant, outcome, opening);
      each_path(after_act, [&](S& player, Random& random, const Branches& branches) {
        observe(player, {.random = random, .round = &round});
        table_.edges.push_back({from, state_number(player), intended,
                                static_cast<std::uint16_t>(outcome),
                                weight * branches.probability()});
      });
    }
  }

  std::uint32_t state_number(const S& player) {
    auto index = static_cast<std::uint32_t>(states_.size());
    if constexpr (std::is_trivially_copyable_v<S>) {
      index = numbers_.try_emplace({bytes_of(player).data(), sizeof(S)}, index).first->second;
    } else {
      const auto same = [&](const S& state) { return same_state(state, player); };
      index = static_cast<std::uint32_t>(std::find_if(states_.begin(), states_.end(), same) -
                                         states_.begin());
    }
    if (index == max_states_) {
      throw Refusal("it has more than " + std::to_string(max_states_) + " states");
    }
    if (index == states_.size()) states_.push_back(player);
    return index;
  }

  const tourney_setup* setup_;
  std::uint32_t max_states_;
  std::deque<S> states_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
  Table table_;
};

}  // namespace tourney::detail
