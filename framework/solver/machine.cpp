#include "solver/machine.hpp"

#include <tourney/ext/automaton.h>
#include <tourney/random.h>

#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "solver/markov/intractable.hpp"

namespace tourney::host {
namespace {

using Edge = Automaton::Edge;

void require_valid(bool holds) {
  if (!holds) throw Intractable("its table is malformed: `tourney check` on its plugin says how");
}

/// The edges, grouped by the state that they leave and then by outcome, as the seat numbers it.
class EdgeIndex {
 public:
  EdgeIndex(const Automaton& table, std::size_t actions, std::size_t outcomes)
      : starts_(table.states * outcomes + 2), edges_(table.edges.size()) {
    require_valid(table.moves.size() == table.states * actions);
    for (const Edge& edge : table.edges) {
      require_valid(edge.from < table.states && edge.to < table.states && edge.outcome < outcomes &&
                    (edge.intended < actions || edge.intended == TOURNEY_OPENING_ROUND));
      ++starts_[edge.from * outcomes + edge.outcome + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Edge& edge : table.edges) {
      edges_[starts_[edge.from * outcomes + edge.outcome + 1]++] = edge;
    }
  }

  std::span<const Edge> operator[](std::size_t row) const {
    return {edges_.data() + starts_[row], edges_.data() + starts_[row + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Edge> edges_;
};

/// Moves `links` into a new row, merged by target, and returns the sum of their chances.
double add_row(JaggedArray<Link>& rows, std::vector<Link>& links) {
  merge_links(links);
  double total = 0;
  for (const Link& link : links) {
    rows.add(link);
    total += link.chance;
  }
  rows.end_row();
  links.clear();
  return total;
}

}  // namespace

std::uint64_t rounded_bits(double chance) {
  return (std::bit_cast<std::uint64_t>(chance) + 128) >> 8U;
}

double execution_chance(double noise, std::size_t actions, bool as_intended) {
  if (actions == 1) return 1;
  return as_intended ? 1 - noise : noise / static_cast<double>(actions - 1);
}

Machine::Machine(const Automaton& table, const Rules& rules, std::size_t seat)
    : outcomes_(rules.game.outcomes()), entry_(table.states) {
  const std::size_t actions = rules.game.actions[seat].size();
  const std::size_t replies = outcomes_ / actions;
  const EdgeIndex edges(table, actions, outcomes_);
  std::vector<std::pair<std::size_t, std::size_t>> views;
  views.reserve(outcomes_);
  for (std::size_t outcome = 0; outcome < outcomes_; ++outcome) {
    views.emplace_back(rules.game.seen_from(outcome, seat), rules.game.action_of(outcome, seat));
  }
  const double as_intended = execution_chance(rules.noise, actions, true);
  const double by_noise = execution_chance(rules.noise, actions, false);

  opening_.reserve(table.states * outcomes_, table.states * outcomes_);
  play_.reserve(table.states * outcomes_, table.states * outcomes_);
  std::vector<Link> opened;
  std::vector<Link> played;
  bool branches = false;
  for (std::size_t state = 0; state < table.states; ++state) {
    double total = 0;
    for (const auto& [seen, own] : views) {
      for (const Edge& edge : edges[state * outcomes_ + seen]) {
        const bool opening = edge.intended == TOURNEY_OPENING_ROUND;
        const double chance = opening ? edge.probability
                                      : edge.probability *
                                            (edge.intended == own ? as_intended : by_noise) *
                                            table.moves[state * actions + edge.intended];
        if (chance > 0) (opening ? opened : played).push_back({edge.to, chance});
      }
      add_row(opening_, opened);
      total += add_row(play_, played);
      branches = branches || play_[play_.size() - 1].size() > 1;
    }
    require_valid(std::abs(total / static_cast<double>(replies) - 1) < 1e-6);
  }

  std::iota(entry_.begin(), entry_.end(), 0);
  // Minimising a small table costs more than it saves. One that branches is always minimised, since
  // branches to equivalent states would give `best_response` needless beliefs.
  if (table.states > 16 || branches) merge_equivalent_states();
}

void Machine::links_between_blocks(std::size_t row, std::vector<Link>& links) const {
  links.clear();
  for (const Link& link : play_[row]) links.push_back({entry_[link.to], link.chance});
  merge_links(links);
}

// Partition refinement: from one block, splits those whose states differ in where outcomes lead.
void Machine::merge_equivalent_states() {
  std::fill(entry_.begin(), entry_.end(), 0);
  std::vector<std::uint32_t> refined(entry_.size());
  std::unordered_map<std::uint64_t, std::uint32_t> blocks;
  std::vector<Link> links;
  for (std::size_t before = 0; blocks.empty() || blocks.size() != before;) {
    before = blocks.size();
    blocks.clear();
    for (std::size_t state = 0; state < entry_.size(); ++state) {
      std::uint64_t signature = entry_[state];
      for (std::size_t outcome = 0; outcome < outcomes_; ++outcome) {
        links_between_blocks(state * outcomes_ + outcome, links);
        for (const Link& link : links) {
          signature = tourney_random_word(signature, link.to * outcomes_ + outcome);
          signature = tourney_random_word(signature, rounded_bits(link.chance));
        }
      }
      refined[state] = blocks.try_emplace(signature, blocks.size()).first->second;
    }
    entry_ = refined;
  }

  JaggedArray<Link> merged;
  for (std::size_t state = 0; state < entry_.size(); ++state) {
    if (entry_[state] * outcomes_ < merged.size()) continue;
    for (std::size_t outcome = 0; outcome < outcomes_; ++outcome) {
      links_between_blocks(state * outcomes_ + outcome, links);
      add_row(merged, links);
    }
  }
  play_ = std::move(merged);
}

}  // namespace tourney::host
