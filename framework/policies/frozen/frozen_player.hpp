#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "match/match_record.hpp"
#include "model/policy.hpp"
#include "solver/machine.hpp"
#include "solver/markov/intractable.hpp"

namespace tourney::host {

/// A seat at the end of a match, as a finite-state player: a learner's policy, or the table of a
/// strategy that does not learn. Its state is called its memory, as a policy's is. It refers to the
/// policy or table that it was made from.
class FrozenPlayer {
 public:
  /// A player without memory, for a seat whose every move will be forced.
  FrozenPlayer() = default;
  explicit FrozenPlayer(const Policy& policy) : policy_(&policy), present_{{policy.present, 1}} {}
  FrozenPlayer(const Automaton& table, std::vector<Link> present)
      : table_(&table), edges_(table.edges), present_(std::move(present)) {
    std::stable_sort(edges_.begin(), edges_.end(), earlier);
  }

  /// The memories that it may have now, with their chances.
  [[nodiscard]] const std::vector<Link>& present() const { return present_; }
  [[nodiscard]] bool has_memory() const {
    return policy_ != nullptr ? policy_->memories > 1 : table_ != nullptr && table_->states > 1;
  }
  /// Null for a learner.
  [[nodiscard]] const Automaton* table() const { return table_; }
  /// Whether its next memory may depend on the move that it intended.
  [[nodiscard]] bool recalls_intention() const { return table_ != nullptr && table_->states > 1; }

  /// Calls `visit(action, chance)` for each move that it may intend.
  template <class Visit>
  void each_intention(std::uint32_t memory, std::uint32_t state, std::uint32_t actions,
                      Visit visit) const {
    const double* chances = nullptr;
    if (table_ != nullptr) {
      chances = &table_->moves[std::size_t{memory} * actions];
    } else if (policy_ == nullptr) {
      return visit(0, 1.0);
    } else if (const std::size_t now = policy_->situation(memory, state); policy_->is_mixed(now)) {
      chances = policy_->mix(now).data();
    } else {
      return visit(policy_->choices[now], 1.0);
    }
    for (std::uint32_t action = 0; action < actions; ++action) {
      if (chances[action] > 0) visit(action, chances[action]);
    }
  }

  /// A round as the player knows it. `seen` is one of its `views` outcomes.
  struct Round {
    std::uint32_t state;
    std::uint32_t intended;
    std::uint32_t seen;
    std::uint32_t views;
    std::uint32_t next_state;
  };

  /// Adds the memories that may follow the round to `next`. It must have memory.
  void remember(std::uint32_t memory, const Round& round, double chance,
                std::vector<Link>& next) const {
    if (policy_ != nullptr) {
      next.push_back({policy_->after(memory, round.state, round.seen), chance});
      return;
    }
    const std::uint32_t shown =
        table_->by_game_state ? round.next_state * round.views + round.seen : round.seen;
    const Automaton::Edge wanted{memory, 0, static_cast<std::uint16_t>(round.intended),
                                 static_cast<std::uint16_t>(shown), 0};
    const auto [first, last] = std::equal_range(edges_.begin(), edges_.end(), wanted, earlier);
    if (first == last)
      throw Intractable(
          "the players reach a round that a strategy's finite-state table leaves out");
    for (auto edge = first; edge != last; ++edge) {
      if (edge->probability > 0) next.push_back({edge->to, chance * edge->probability});
    }
  }

 private:
  static bool earlier(const Automaton::Edge& a, const Automaton::Edge& b) {
    if (a.from != b.from) return a.from < b.from;
    return a.outcome != b.outcome ? a.outcome < b.outcome : a.intended < b.intended;
  }

  const Policy* policy_ = nullptr;
  const Automaton* table_ = nullptr;
  std::vector<Automaton::Edge> edges_;
  std::vector<Link> present_{{0, 1}};
};

}  // namespace tourney::host
