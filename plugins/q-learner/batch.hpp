#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <span>
#include <tourney/lane_array.hpp>

#include "q-learner/exploration.hpp"
#include "q-learner/ranking.hpp"

namespace tourney::q_learning {

/// The sizes of one lane's table, which has a row of Q-values for each situation.
///
/// A symbol is what it remembers of a round: the outcome, or the others' moves. A history is the
/// last `memory` symbols, the oldest as the most significant digit. A situation is a history and a
/// state of the game, numbered `history * game_states + state`.
struct Shape {
  std::uint32_t actions;
  std::uint32_t replies;
  bool remembers_own_move;
  std::uint32_t symbols;
  std::uint32_t memory;
  std::uint32_t histories;
  std::uint32_t game_states;
  /// Whether each row has a Ranking, as a greedy learner's long rows do.
  bool ranked;
  /// Whether a round is two bits of the history: a 2x2 game with one state, all remembered.
  bool two_bits;
  /// The values in a row. A ranked row is padded to whole cache lines, with values that are never
  /// best.
  std::uint32_t width;

  [[nodiscard]] std::uint32_t situations() const { return histories * game_states; }
};

/// Some of a batch's lanes. The entries past its end name lanes too, so it can be read in vectors.
struct LaneList {
  LaneArray<std::uint16_t> room;
  std::size_t size = 0;

  std::uint16_t* begin() { return room.row(); }
  std::uint16_t* end() { return room.row() + size; }
  void end_at(const std::uint16_t* place) { size = place - room.row(); }
};

/// The Q-learners of one batch.
struct Batch : Shape {
  const tourney_setup* setup;
  double alpha;
  double discount;
  Exploration exploration;
  /// [game state][outcome]
  LaneArray<double> payoffs;
  LaneArray<std::uint64_t> keys;

  /// [situation][table][action], so that lanes in one situation share cache lines. A lane keeps its
  /// table when it moves. Reading a ranked row brings it up to date.
  mutable LaneArray<double> q;
  /// [situation][table]: the two members of a Ranking.
  LaneArray<double> rankings;
  /// A row is named by where it starts: in `rankings` if there are any, and else in `q`. This is
  /// the distance between the rows of two consecutive situations.
  std::int32_t pitch;
  /// Each lane's history, its first row, and the row in which it chooses its move.
  LaneArray<std::int32_t> history;
  LaneArray<std::int32_t> table;
  LaneArray<std::int32_t> row;
  /// A copy of that row's values, [action][lane], or of its Ranking's two members. So choosing a
  /// move reads no table.
  LaneArray<double> values;
  /// The lanes of a ranked batch whose update is not finished: those that played another action
  /// than their one best, and those whose best action may have changed.
  LaneList strayed;
  LaneList doubtful;
  /// The remembered symbols, as a ring whose oldest is at `oldest`. A plain 2x2 game needs none.
  LaneArray<std::int32_t> remembered;
  std::uint32_t oldest;

  /// In a game with turns, a move is judged by all rounds until the seat moves again. Until then a
  /// lane keeps its row, and its rate of learning is 0.
  bool has_turns;
  /// [game state]: 1 if the seat moves there, and else 0.
  LaneArray<std::uint8_t> moves_in;
  /// Whether the update takes these from each lane: the discounted rewards since its move, the
  /// weight of its new row's highest value, and its rate.
  bool own_terms;
  /// Whether it has them only because its payoff comes as a reward.
  bool only_reward;
  LaneArray<double> rewards;
  LaneArray<double> discounts;
  LaneArray<double> rates;
  /// With turns: 1 in the lanes that move next, and whether there are any.
  LaneArray<std::uint8_t> due;
  bool any_due;

  /// The rounds observed, and how many there were when each lane's best actions last changed. A
  /// ranked batch always follows that, and another only if it is `watched`.
  std::uint64_t rounds;
  bool watched;
  LaneArray<std::uint64_t> last_change;

  // Scratch space between the passes of one round. See `shift_rows`, `find_cells`, `update_best`
  // and `sample_many`.
  LaneArray<std::int32_t> played;
  LaneArray<std::int32_t> last_row;
  LaneArray<std::int32_t> cell;
  LaneArray<std::int32_t> cell_offset;
  LaneArray<double> updated;
  LaneArray<std::uint64_t> marks;
  LaneArray<float> weights;

  [[nodiscard]] std::size_t row_of(std::size_t lane, std::size_t situation) const {
    return table[lane] + situation * pitch;
  }
  [[nodiscard]] Ranking ranking(std::size_t any_row) const {
    return Ranking::at(&rankings[any_row]);
  }
  [[nodiscard]] std::span<double> q_values(std::size_t any_row) const {
    if (!ranked) return {&q[any_row], actions};
    const std::span<double> found(&q[any_row * (width / 2)], actions);
    const Ranking known = ranking(any_row);
    if (known.best() != Ranking::tied) found[known.best()] = known.highest;
    return found;
  }
};

// The vector loops for a batch's game and parameters, for this CPU's best instruction set.

/// Equation 6 of Wang, Mu and Han, for any number of actions.
using Choose = void (*)(Batch& batch, std::uint64_t round, std::size_t lanes, std::uint8_t* moves);
Choose choose_for(const Shape& shape);

/// Moves on to the next row and, if `learns`, applies their equation 5 to the move just played.
using Advance = void (*)(Batch& batch, const tourney_round& round, bool learns);
Advance advance_for(const Batch& batch);
Advance ranked_advance_for(const Batch& batch);
/// Finishes the update of a ranked batch. Nothing may read its tables or move its lanes before.
using Finish = void (*)(Batch& batch);
Finish finish_for_cpu();

/// The first round from `round` to `end` in which the sampler's draw is below `bound`, or `end`.
std::uint64_t first_draw_below(std::uint64_t key, std::uint64_t round, std::uint64_t end,
                               std::uint32_t bound);

}  // namespace tourney::q_learning
