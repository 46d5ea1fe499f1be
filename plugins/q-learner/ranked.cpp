// The update of a greedy learner with many actions. It keeps each row's ranking current, and reads
// a whole row only when the best action may have changed.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "q-learner/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "q-learner/ranked.cpp"
#include <hwy/foreach_target.h>

#include "q-learner/equation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tourney::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using q_learning::Batch;
using q_learning::Ranking;
using RowTag = hn::CappedTag<double, 4>;

/// Q-values closer than this tie. It is the threshold that `sample_many<true>` applies in floats.
constexpr double least_distinct_gap =
    (q_learning::certain_gap - 0x1p-20) / q_learning::most_inverse_temperature;

/// Calls `visit(values, first action)` on each vector of a row of at least four actions. The last
/// vector may overlap the one before.
template <class Visit>
HWY_INLINE void each_row_vector(const double* row, size_t actions, Visit visit) {
  const size_t last = actions - hn::Lanes(RowTag());
  for (size_t a = 0; a < last; a += hn::Lanes(RowTag())) visit(hn::LoadU(RowTag(), row + a), a);
  visit(hn::LoadU(RowTag(), row + last), last);
}

HWY_INLINE Ranking rank_row(const double* row, size_t actions) {
  const RowTag d;
  const auto lowest = hn::Set(d, hwy::LowestValue<double>());
  auto highest = lowest;
  each_row_vector(row, actions,
                  [&](auto values, size_t) HWY_ATTR { highest = hn::Max(highest, values); });
  highest = hn::MaxOfLanes(d, highest);
  auto rest = lowest;
  uint64_t best = 0;
  each_row_vector(row, actions, [&](auto values, size_t first) HWY_ATTR {
    const auto tied = hn::Lt(hn::Sub(highest, values), hn::Set(d, least_distinct_gap));
    uint8_t bits[8] = {};
    hn::StoreMaskBits(d, tied, bits);
    best |= uint64_t{bits[0]} << first;
    rest = hn::Max(rest, hn::IfThenElse(tied, lowest, values));
  });
  const auto runner_up = std::has_single_bit(best) ? hn::MaxOfLanes(d, rest) : highest;
  return {hn::GetLane(highest), hn::GetLane(runner_up), best};
}

/// Takes in an action's new value. False means that the whole row must be ranked again.
HWY_INLINE bool update_ranking(Ranking& ranking, unsigned action, double value) {
  // Adding one of these keeps a number or drops it, where a branch would often be mispredicted.
  static constexpr std::array dropped_if{-0.0, -HUGE_VAL};
  const int leads = ranking.best == uint64_t{1} << action ? 1 : 0;
  ranking.highest = std::max(ranking.highest + dropped_if[leads], value + dropped_if[1 - leads]);
  ranking.runner_up = std::max(ranking.runner_up, value + dropped_if[leads]);
  return ranking.highest - ranking.runner_up >= least_distinct_gap;
}

void update_and_rank(Batch& batch, const tourney_round& round) {
  const Equation5<double> learn{1 - batch.alpha, batch.alpha, batch.discount};
  const double* const payoffs = batch.payoffs.row();
  const uint8_t* const moves = round.moves[0];
  const int32_t* const played = batch.played.row();
  const int32_t* const cells = batch.cell.row();
  const int32_t* const rows = batch.row.row();
  double* const q = batch.q.row();
  for (size_t start = 0, lanes = round.lanes; start < lanes; start += 64) {
    uint64_t to_rerank = 0;
    for (size_t lane = start; lane < std::min(lanes, start + 64); ++lane) {
      const int32_t cell = cells[lane];
      const uint8_t move = moves[lane];
      const double value =
          learn(q[cell], payoffs[played[lane]], batch.ranking_of(rows[lane]).highest);
      to_rerank |= uint64_t{!update_ranking(batch.ranking_of(cell - move), move, value)}
                   << (lane - start);
      q[cell] = value;
    }
    for (; to_rerank != 0; to_rerank &= to_rerank - 1) {
      const size_t lane = start + std::countr_zero(to_rerank);
      const int32_t row = cells[lane] - moves[lane];
      batch.ranking_of(row) = rank_row(q + row, batch.actions);
    }
  }
}

/// For callers outside the kernels, into which GCC 12 on Arm cannot inline `rank_row`.
inline Ranking rank_vector(const std::vector<double>& row) {
  return rank_row(row.data(), row.size());
}

}  // namespace tourney::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tourney {

HWY_EXPORT(update_and_rank);

void q_learning::update_ranked(Batch& batch, const tourney_round& round) {
  HWY_DYNAMIC_DISPATCH(update_and_rank)(batch, round);
}

q_learning::Ranking q_learning::rank_values(const std::vector<double>& row) {
  return HWY_STATIC_DISPATCH(rank_vector)(row);
}

}  // namespace tourney
#endif
