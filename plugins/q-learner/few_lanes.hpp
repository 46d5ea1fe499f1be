// A round of a plain 2x2 game for one lane at a time, which is faster than a vector if they are
// few.
#pragma once

#include <tourney/random.h>

#include <algorithm>
#include <cmath>

#include "q-learner/batch.hpp"
#include "q-learner/equation-inl.h"

namespace tourney::q_learning {

inline constexpr std::size_t few_lanes = 3;

/// False if the move is left to chance, so that `Choose` must sample it.
inline bool choose_if_certain(const Batch& batch, std::uint64_t round, std::size_t lane,
                              std::uint8_t& move) {
  const Exploration& now = batch.exploration;
  const double lead = (batch.values.row(1)[lane] - batch.values[lane]) * now.inverse_temperature;
  const bool certain = !now.by_lane && std::abs(lead) >= certain_gap &&
                       (HWY_LIKELY(now.epsilon <= 0) ||
                        static_cast<std::int32_t>(tourney_random_word(batch.keys[lane], round) &
                                                  INT32_MAX) > now.highest_exploring_draw());
  move = lead > 0 ? 1 : 0;
  return certain;
}

inline void advance_lane(Batch& batch, const tourney_round& round, std::size_t lane) {
  const std::int32_t own = round.moves[0][lane];
  const std::int32_t outcome = 2 * own + round.moves[1][lane];
  double& value = batch.q[batch.row[lane] + own];
  const std::int32_t history =
      (4 * batch.history[lane] + outcome) & static_cast<std::int32_t>(batch.histories - 1);
  const std::int32_t row = batch.table[lane] + history * batch.pitch;
  batch.history[lane] = history;
  batch.row[lane] = row;
  const double* const next = &batch.q[row];
  const HWY_NAMESPACE::Equation5<double> learn{1 - batch.alpha, batch.alpha, batch.discount};
  value = learn(value, batch.payoffs[outcome], std::max(next[0], next[1]));
  batch.values[lane] = next[0];
  batch.values.row(1)[lane] = next[1];
}

}  // namespace tourney::q_learning
