// The Q-learning update, on rows that are not ranked. Each lane reads and writes one place in its
// own table.
#include "q-learner/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "q-learner/advance.cpp"
#include <hwy/foreach_target.h>

#include "q-learner/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tourney::HWY_NAMESPACE {

/// Sets `cell` to the entry to update, and `cell_offset` to how far that is from the new row.
HWY_INLINE void find_cells(Batch& batch, const tourney_round& round) {
  const Ints d;
  for (size_t lane = 0; lane < round.lanes; lane += hn::Lanes(d)) {
    const auto cell =
        hn::Add(hn::Load(d, &batch.last_row[lane]), load_moves(d, round.moves[0] + lane));
    hn::Store(cell, d, &batch.cell[lane]);
    hn::Store(hn::Sub(cell, hn::Load(d, &batch.row[lane])), d, &batch.cell_offset[lane]);
  }
}

/// `shift_rows` and `find_cells` in one pass, for a plain 2x2 game, where a round is two bits.
HWY_INLINE void shift_two_by_two(Batch& batch, const tourney_round& round) {
  const Ints d;
  const auto pitch = hn::Set(d, batch.pitch);
  const auto last_history = hn::Set(d, static_cast<int32_t>(batch.histories - 1));
  const int32_t* const tables = batch.table.row();
  int32_t* const present = batch.history.row();
  int32_t* const rows = batch.row.row();
  int32_t* const cells = batch.cell.row();
  int32_t* const cell_offsets = batch.cell_offset.row();
  const uint8_t* const own_moves = round.moves[0];
  const uint8_t* const other_moves = round.moves[1];
  for (size_t lane = 0, lanes = round.lanes; lane < lanes; lane += hn::Lanes(d)) {
    const auto own = load_moves(d, own_moves + lane);
    const auto outcome = hn::Add(hn::Add(own, own), load_moves(d, other_moves + lane));
    const auto cell = hn::Add(hn::Load(d, rows + lane), own);
    hn::Store(cell, d, cells + lane);
    const auto history =
        hn::And(hn::Or(hn::ShiftLeft<2>(hn::Load(d, present + lane)), outcome), last_history);
    hn::Store(history, d, present + lane);
    const auto row = hn::Add(hn::Load(d, tables + lane), hn::Mul(history, pitch));
    hn::Store(row, d, rows + lane);
    hn::Store(hn::Sub(cell, row), d, cell_offsets + lane);
  }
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

/// Sets `last_change` in the lanes where the new value of the `own` move changes the best actions.
HWY_INLINE void note_changes(Batch& batch, size_t lane, hn::Vec<Longs> own,
                             hn::Vec<Doubles> value) {
  const Doubles d;
  const auto before = [&](size_t a) HWY_ATTR { return hn::Load(d, batch.values.row(a) + lane); };
  const auto after = [&](size_t a)
                         HWY_ATTR { return hn::IfThenElse(lanes_equal(own, a), value, before(a)); };
  auto best_before = before(0);
  auto best_after = after(0);
  for (size_t a = 1; a < batch.actions; ++a) {
    best_before = hn::Max(best_before, before(a));
    best_after = hn::Max(best_after, after(a));
  }
  const auto gap = hn::Set(d, q_learning::least_distinct_gap);
  auto changed = hn::FirstN(d, 0);
  for (size_t a = 0; a < batch.actions; ++a) {
    changed = hn::Or(
        changed, hn::Xor(hn::Lt(best_before - before(a), gap), hn::Lt(best_after - after(a), gap)));
  }
  uint64_t* const last = &batch.last_change[lane];
  hn::Store(hn::IfThenElse(hn::RebindMask(Words(), changed), hn::Set(Words(), batch.rounds),
                           hn::Load(Words(), last)),
            Words(), last);
}

/// With `rewarded`, a 2x2 game's payoff is the round's reward.
template <size_t fixed_actions, bool two_by_two, bool own_terms, bool rewarded>
HWY_INLINE void update(Batch& batch, const tourney_round& round) {
  const Doubles d;
  const Longs dl;
  const HalfWidthInts di;
  const size_t actions = fixed_actions > 0 ? fixed_actions : batch.actions;
  const size_t outcomes = two_by_two ? 4 : size_t{batch.game_states} * batch.setup->outcomes;
  const size_t stride = batch.values.stride();
  const size_t lanes = round.lanes;
  const auto learn = shared_equation(batch);
  const double* const payoffs = batch.payoffs.row();
  const double* const rewards = round.reward;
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
    if constexpr (rewarded) {
      payoff = hn::LoadU(d, rewards + lane);
    } else if constexpr (two_by_two) {
      const auto second = lanes_equal(hn::PromoteTo(dl, load_moves(di, other_moves + lane)), 1);
      payoff = hn::IfThenElse(lanes_equal(own, 1), hn::IfThenElse(second, four[3], four[2]),
                              hn::IfThenElse(second, four[1], four[0]));
    } else if constexpr (own_terms) {
      payoff = hn::Load(d, &batch.rewards[lane]);
    } else {
      payoff = look_up(payoffs, outcomes, hn::PromoteTo(dl, hn::Load(di, played + lane)));
    }
    const auto cell_offset = hn::PromoteTo(dl, hn::Load(di, cell_offsets + lane));
    HWY_ALIGN double next[(fixed_actions > 0 ? fixed_actions : UINT8_MAX) * hn::MaxLanes(d)];
    const auto best = read_rows(q, rows + lane, actions, hn::Lanes(d), next);
    value = (own_terms ? own_equation(batch, lane) : learn)(value, payoff, best);
    if (own_terms && batch.watched) note_changes(batch, lane, own, value);
    hn::Store(value, d, updated + lane);
    // Where the state has not changed, the row just read holds the entry just updated.
    for (size_t a = 0; a < actions; ++a) {
      hn::Store(
          hn::IfThenElse(lanes_equal(cell_offset, a), value, hn::Load(d, next + a * hn::Lanes(d))),
          d, values + a * stride + lane);
    }
  }
  write_cells(batch.q.row(), batch.cell.row(), updated, lanes);
}

template <size_t fixed_actions, bool two_by_two, bool own_terms, bool rewarded = false>
void advance(Batch& batch, const tourney_round& round, bool learns) {
  if constexpr (two_by_two) {
    shift_two_by_two(batch, round);
  } else if (begin_update(batch, round, learns)) {
    find_cells(batch, round);
  } else if (learns) {
    return;
  }
  if (learns) return update<fixed_actions, two_by_two, own_terms, rewarded>(batch, round);
  for (size_t lane = 0; lane < round.lanes; lane += hn::Lanes(Doubles())) {
    read_rows(batch.q.row(), &batch.row[lane], batch.actions, batch.values.stride(),
              &batch.values[lane]);
  }
}

q_learning::Advance choose_advance(const Batch& batch) {
  if (batch.two_bits && batch.only_reward && !batch.watched) return advance<2, true, false, true>;
  if (batch.own_terms) return advance<0, false, true>;
  if (batch.actions != 2) return advance<0, false, false>;
  return batch.two_bits ? advance<2, true, false> : advance<2, false, false>;
}

}  // namespace tourney::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tourney {

HWY_EXPORT(choose_advance);

q_learning::Advance q_learning::advance_for(const Batch& batch) {
  return batch.ranked ? ranked_advance_for(batch) : HWY_DYNAMIC_DISPATCH(choose_advance)(batch);
}

}  // namespace tourney
#endif
