#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <tourney/lane_array.hpp>
#include <vector>

namespace tourney::q_learning {

/// An action this many temperatures below the best is never sampled. Its weight would be under
/// 2^-24, the resolution of the sampler's random numbers.
inline constexpr double certain_gap = 17;

/// The sampler's random number is the top bits of the round's word.
inline constexpr int draw_bits = 24;

/// Stands for a temperature of 0. It is finite so that equal values stay equally likely.
inline constexpr double most_inverse_temperature = 1e280;

/// What a greedy learner needs to know of a row.
struct Ranking {
  double highest;
  /// No other action is worth more than this.
  double runner_up;
  /// A bit for each action that ties for the highest.
  std::uint64_t best;
};

/// The Q-learners of one batch. A state is the last `memory` outcomes, the oldest as the most
/// significant digit.
struct Batch {
  const tourney_setup* setup;
  std::uint32_t actions;
  std::uint32_t states;
  std::uint32_t memory;
  double alpha;
  double discount;
  /// One over the temperature of the next move.
  double inverse_temperature;
  double cooling;
  /// The chance of a uniformly random next move, out of 2^31.
  std::uint32_t exploring;
  LaneArray<double> payoffs;

  /// [state][table][action], so that lanes in one state share cache lines. A lane keeps its table
  /// when it moves.
  LaneArray<double> q;
  std::int32_t state_pitch;
  /// Each lane's state, and where in `q` its state 0 and its present state have their rows.
  LaneArray<std::int32_t> state;
  LaneArray<std::int32_t> table;
  LaneArray<std::int32_t> row;
  /// That row's values, [action][lane], so that choosing a move reads no table. A greedy learner
  /// with long rows keeps none, and ranks every row of `q` instead.
  bool ranked;
  LaneArray<double> values;
  std::vector<Ranking> rankings;
  /// 2^32 over `actions`, rounded up, so that `ranking_of` needs no division.
  std::uint64_t reciprocal;
  /// The remembered outcomes, as a ring whose oldest is at `oldest`. A 2x2 game needs none.
  LaneArray<std::int32_t> outcomes;
  std::uint32_t oldest;
  LaneArray<std::uint64_t> keys;

  // Scratch space between the passes of one round. See `shift_states` and `sample_many`.
  LaneArray<std::int32_t> played;
  LaneArray<std::int32_t> cell;
  LaneArray<std::int32_t> cell_offset;
  LaneArray<double> updated;
  LaneArray<float> weights;

  [[nodiscard]] const double* row_of(std::uint32_t lane, std::size_t any_state) const {
    return &q[table[lane] + any_state * state_pitch];
  }
  [[nodiscard]] Ranking& ranking_of(std::uint32_t any_row) {
    return rankings[any_row * reciprocal >> 32U];
  }
};

// The vector loops for a batch's game and parameters, for this CPU's best instruction set.

/// Equation 6 of Wang, Mu and Han, for any number of actions.
using Choose = void (*)(Batch& batch, std::uint64_t round, std::size_t lanes, std::uint8_t* moves);
Choose choose_for_cpu();

/// Moves on to the next state and, if `learns`, applies their equation 5.
using Advance = void (*)(Batch& batch, const tourney_round& round, bool learns);
Advance advance_for(const Batch& batch);

/// Applies equation 5 to a `ranked` batch whose states have already advanced.
void update_ranked(Batch& batch, const tourney_round& round);
Ranking rank_values(const std::vector<double>& row);

/// The first round from `round` to `end` in which the sampler's draw is below `bound`, or `end`.
std::uint64_t first_draw_below(std::uint64_t key, std::uint64_t round, std::uint64_t end,
                               std::uint32_t bound);

}  // namespace tourney::q_learning
