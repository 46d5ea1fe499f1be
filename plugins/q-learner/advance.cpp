// The Q-learning update. Each lane reads and writes one place in its own table, which scalar loads
// and stores do faster than gathers and scatters.
#include <cstring>
#include <utility>

#include "q-learner/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "q-learner/advance.cpp"
#include <hwy/foreach_target.h>
#include <tourney/lanes-inl.h>

#include "q-learner/equation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tourney::HWY_NAMESPACE {

using q_learning::Batch;

/// Sets `played` to the outcome and `cell` to the entry to update, moves `row` on, and sets
/// `cell_offset` to how far that entry is from the new row.
template <bool two_by_two>
HWY_INLINE void shift_states(Batch& batch, const tourney_round& round) {
  const Ints d;
  const tourney_setup& setup = *batch.setup;
  const auto replies = hn::Set(d, static_cast<int32_t>(setup.outcomes / batch.actions));
  const auto outcomes = hn::Set(d, static_cast<int32_t>(setup.outcomes));
  const auto pitch = hn::Set(d, batch.state_pitch);
  const auto states = hn::Set(d, static_cast<int32_t>(batch.states));
  const int32_t* const tables = batch.table.row();
  int32_t* const present = batch.state.row();
  int32_t* const rows = batch.row.row();
  int32_t* const oldest = batch.outcomes.row(batch.oldest);
  int32_t* const played = batch.played.row();
  int32_t* const cells = batch.cell.row();
  int32_t* const cell_offsets = batch.cell_offset.row();
  const uint8_t* const own_moves = round.moves[0];
  const uint8_t* const other_moves = round.moves[1];
  const bool remembers = two_by_two || batch.memory > 0;
  for (size_t lane = 0, lanes = round.lanes; lane < lanes; lane += hn::Lanes(d)) {
    const auto own = load_moves(d, own_moves + lane);
    const auto outcome = two_by_two
                             ? hn::Add(hn::Add(own, own), load_moves(d, other_moves + lane))
                             : hn::Add(hn::Mul(own, replies), load_others(d, setup, round, lane));
    if (!two_by_two) hn::Store(outcome, d, played + lane);
    const auto cell = hn::Add(hn::Load(d, rows + lane), own);
    hn::Store(cell, d, cells + lane);
    if (!remembers) {
      hn::Store(own, d, cell_offsets + lane);
      continue;
    }
    auto state = hn::Load(d, present + lane);
    if constexpr (two_by_two) {
      state = hn::And(hn::Or(hn::ShiftLeft<2>(state), outcome), hn::Sub(states, hn::Set(d, 1)));
    } else {
      const auto change = hn::Sub(outcome, hn::Mul(hn::Load(d, oldest + lane), states));
      state = hn::Add(hn::Mul(state, outcomes), change);
      hn::Store(outcome, d, oldest + lane);
    }
    hn::Store(state, d, present + lane);
    const auto row = hn::Add(hn::Load(d, tables + lane), hn::Mul(state, pitch));
    hn::Store(row, d, rows + lane);
    hn::Store(hn::Sub(cell, row), d, cell_offsets + lane);
  }
  if (!two_by_two && remembers && ++batch.oldest == batch.memory) batch.oldest = 0;
}

#if HWY_TARGET != HWY_SCALAR
/// Two values from the row of every second lane, side by side.
template <class D>
HWY_INLINE auto load_pairs(D d, const double* q, const int32_t* rows) {
  if constexpr (hn::MaxLanes(D()) == 2) {
    return hn::LoadU(d, q + rows[0]);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_pairs(half, q, rows + hn::Lanes(half)), load_pairs(half, q, rows));
  }
}
#endif

/// The vectors of q[row] and q[row + 1].
HWY_INLINE auto read_two(const double* q, const int32_t* rows) {
  const Doubles d;
#if HWY_TARGET == HWY_SCALAR
  return std::pair(hn::Set(d, q[*rows]), hn::Set(d, q[*rows + 1]));
#else
  const auto even = load_pairs(d, q, rows);
  const auto odd = load_pairs(d, q, rows + 1);
  return std::pair(hn::InterleaveLower(d, even, odd), hn::InterleaveUpper(d, even, odd));
#endif
}

/// Copies each lane's row into `values`, and returns its highest value.
HWY_INLINE auto read_rows(const double* q, const int32_t* rows, size_t actions, size_t stride,
                          double* values) {
  const Doubles d;
  auto best = hn::Zero(d);
  for (size_t a = 0; a < actions; a += 2) {
    const auto pair = read_two(q + a, rows);
    hn::Store(pair.first, d, values + a * stride);
    best = a == 0 ? pair.first : hn::Max(best, pair.first);
    if (a + 1 == actions) break;
    hn::Store(pair.second, d, values + (a + 1) * stride);
    best = hn::Max(best, pair.second);
  }
  return best;
}

HWY_NOINLINE void write_cells(Batch& batch, size_t lanes) {
  double* HWY_RESTRICT q = batch.q.row();
  const int32_t* HWY_RESTRICT cells = batch.cell.row();
  const double* HWY_RESTRICT updated = batch.updated.row();
  size_t lane = 0;
  // Indices are read first: on some machines a load waits for the address of every earlier store.
  for (; lane + 8 <= lanes; lane += 8) {
    uint64_t pairs[4];
    for (size_t i = 0; i < 4; ++i) std::memcpy(pairs + i, cells + lane + 2 * i, sizeof *pairs);
    HWY_FENCE;
    for (size_t i = 0; i < 8; ++i)
      q[static_cast<uint32_t>(pairs[i / 2] >> (i % 2 * 32))] = updated[lane + i];
  }
  for (; lane < lanes; ++lane) q[cells[lane]] = updated[lane];
}

template <size_t fixed_actions, bool two_by_two>
HWY_INLINE void update(Batch& batch, const tourney_round& round) {
  const Doubles d;
  const Longs dl;
  const HalfWidthInts di;
  const size_t actions = fixed_actions > 0 ? fixed_actions : batch.actions;
  const size_t outcomes = two_by_two ? 4 : batch.setup->outcomes;
  const size_t stride = batch.values.stride();
  const size_t lanes = round.lanes;
  const Equation5<hn::Vec<Doubles>> learn{hn::Set(d, 1 - batch.alpha), hn::Set(d, batch.alpha),
                                          hn::Set(d, batch.discount)};
  const double* const payoffs = batch.payoffs.row();
  const uint8_t* const moves = round.moves[0];
  const uint8_t* const other_moves = round.moves[1];
  const int32_t* const played = batch.played.row();
  const int32_t* const cell_offsets = batch.cell_offset.row();
  const int32_t* const rows = batch.row.row();
  const auto four = broadcast_2x2_payoffs(payoffs);
  const double* const q = batch.q.row();
  double* const values = batch.values.row();
  double* const updated = batch.updated.row();
  for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
    const auto own = hn::PromoteTo(dl, load_moves(di, moves + lane));
    auto value = hn::Load(d, values + lane);
    for (size_t a = 1; a < actions; ++a)
      value = hn::IfThenElse(lanes_equal(own, a), hn::Load(d, values + a * stride + lane), value);
    auto payoff = hn::Zero(d);
    if constexpr (two_by_two) {
      const auto second = lanes_equal(hn::PromoteTo(dl, load_moves(di, other_moves + lane)), 1);
      payoff = hn::IfThenElse(lanes_equal(own, 1), hn::IfThenElse(second, four[3], four[2]),
                              hn::IfThenElse(second, four[1], four[0]));
    } else {
      payoff = look_up(payoffs, outcomes, hn::PromoteTo(dl, hn::Load(di, played + lane)));
    }
    const auto cell_offset = hn::PromoteTo(dl, hn::Load(di, cell_offsets + lane));
    HWY_ALIGN double next[(fixed_actions > 0 ? fixed_actions : UINT8_MAX) * hn::MaxLanes(d)];
    const auto best = read_rows(q, rows + lane, actions, hn::Lanes(d), next);
    value = learn(value, payoff, best);
    hn::Store(value, d, updated + lane);
    // Where the state has not changed, the row just read holds the entry just updated.
    for (size_t a = 0; a < actions; ++a) {
      hn::Store(
          hn::IfThenElse(lanes_equal(cell_offset, a), value, hn::Load(d, next + a * hn::Lanes(d))),
          d, values + a * stride + lane);
    }
  }
  write_cells(batch, lanes);
}

void advance_ranked(Batch& batch, const tourney_round& round, bool learns) {
  shift_states<false>(batch, round);
  if (learns) q_learning::update_ranked(batch, round);
}

template <size_t fixed_actions, bool two_by_two>
void advance(Batch& batch, const tourney_round& round, bool learns) {
  shift_states<two_by_two>(batch, round);
  if (learns) return update<fixed_actions, two_by_two>(batch, round);
  for (size_t lane = 0; lane < round.lanes; lane += hn::Lanes(Doubles())) {
    read_rows(batch.q.row(), &batch.row[lane], batch.actions, batch.values.stride(),
              &batch.values[lane]);
  }
}

q_learning::Advance choose_advance(const Batch& batch) {
  if (batch.ranked) return advance_ranked;
  if (batch.actions != 2) return advance<0, false>;
  return is_two_by_two(*batch.setup) ? advance<2, true> : advance<2, false>;
}

}  // namespace tourney::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tourney {

HWY_EXPORT(choose_advance);

q_learning::Advance q_learning::advance_for(const Batch& batch) {
  return HWY_DYNAMIC_DISPATCH(choose_advance)(batch);
}

}  // namespace tourney
#endif
