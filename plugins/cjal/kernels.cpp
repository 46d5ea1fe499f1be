#include "cjal/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cjal/kernels.cpp"
#include <hwy/foreach_target.h>
#include <tourney/lanes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace tourney::HWY_NAMESPACE {

using joint_action::Batch;
using joint_action::Kernels;
using Vector = hn::Vec<Doubles>;
constexpr Doubles d;
constexpr Words dw;
constexpr Longs dl;
constexpr HalfWidthInts di;

HWY_INLINE Vector broadcast(double value) { return hn::Set(d, value); }

/// The top half of a word as a fraction in [0, 1), by way of the doubles from 1 to 2.
HWY_INLINE Vector fraction(hn::Vec<Words> word) {
  const auto digits = hn::ShiftLeft<20>(hn::ShiftRight<32>(word));
  return hn::Sub(hn::Or(hn::BitCast(d, digits), broadcast(1)), broadcast(1));
}

void choose_uniformly(const Batch& batch, uint64_t round, size_t lanes, uint8_t* moves) {
  const uint64_t* const keys = batch.keys.row();
  const Vector actions = broadcast(batch.actions);
  for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
    const Vector point = hn::Mul(fraction(random_words(dw, keys + lane, round)), actions);
    store_moves(hn::DemoteTo(di, point), di, moves + lane);
  }
}

/// An expected utility as the fraction total / visits. An action that was never tried has 1 / 0.
struct Utility {
  Vector total;
  Vector visits;
};

template <bool conditional>
HWY_INLINE Utility utility_at(const double* totals, const double* visits, size_t at) {
  const Vector n = hn::Load(d, visits + at);
  // JAL's divisor is the same for every action.
  return {hn::IfThenElse(hn::Eq(n, hn::Zero(d)), broadcast(1), hn::Load(d, totals + at)),
          conditional ? n : hn::Min(n, broadcast(1))};
}

HWY_INLINE auto equal(const Utility& a, const Utility& b) {
  return hn::Eq(hn::Mul(a.total, b.visits), hn::Mul(b.total, a.visits));
}

/// Counts the actions that are as good as the best, then walks through them to a random one.
template <bool conditional>
HWY_INLINE Vector any_of_best(const Batch& batch, uint64_t round, size_t lane, Utility best) {
  const auto is_best = [&](size_t a) HWY_ATTR {
    return equal(utility_at<conditional>(batch.totals.row(a), batch.visits.row(a), lane), best);
  };
  Vector point = hn::Zero(d);
  for (size_t a = 0; a < batch.actions; ++a)
    point = hn::Add(point, hn::IfThenElseZero(is_best(a), broadcast(1)));
  point =
      hn::Mul(point, fraction(hn::ShiftLeft<32>(random_words(dw, batch.keys.row() + lane, round))));
  Vector move = hn::Zero(d);
  for (size_t a = 0; a < batch.actions; ++a) {
    move = hn::IfThenElse(hn::And(is_best(a), hn::Ge(point, hn::Zero(d))),
                          broadcast(static_cast<double>(a)), move);
    point = hn::Sub(point, hn::IfThenElseZero(is_best(a), broadcast(1)));
  }
  return move;
}

void draw_explores(Batch& batch, uint64_t block, size_t lanes) {
  const uint64_t threshold =
      batch.epsilon < 1 ? static_cast<uint64_t>(batch.epsilon * 0x1p64) : UINT64_MAX;
  // The offset keeps these draws apart from the words that are indexed by round.
  random_flips(dw, batch.keys.row(), lanes, block + (uint64_t{1} << 40U), threshold, UINT64_MAX,
               batch.explores.row());
}

template <size_t fixed_actions, bool conditional>
void choose_greedily(const Batch& batch, uint64_t round, size_t lanes, uint8_t* moves) {
  const size_t actions = fixed_actions > 0 ? fixed_actions : batch.actions;
  const size_t stride = batch.totals.stride();
  const double* const totals = batch.totals.row();
  const double* const visits = batch.visits.row();
  const uint64_t* const explores = batch.explores.row();
  const auto this_round = hn::Set(dw, uint64_t{1} << (round % 64));
  const Vector choices = broadcast(static_cast<double>(actions));
  for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
    Utility best = utility_at<conditional>(totals, visits, lane);
    Vector move = hn::Zero(d);
    auto tied = hn::FirstN(d, 0);
    auto better = tied;
    for (size_t a = 1; a < actions; ++a) {
      const Utility next = utility_at<conditional>(totals, visits, a * stride + lane);
      better = hn::Gt(hn::Mul(next.total, best.visits), hn::Mul(best.total, next.visits));
      tied = a == 1 ? equal(next, best) : hn::Or(hn::AndNot(better, tied), equal(next, best));
      move = hn::IfThenElse(better, broadcast(static_cast<double>(a)), move);
      best = {hn::IfThenElse(better, next.total, best.total),
              hn::IfThenElse(better, next.visits, best.visits)};
    }
    if (HWY_UNLIKELY(!hn::AllFalse(d, tied))) {
      move = hn::IfThenElse(tied, any_of_best<conditional>(batch, round, lane, best), move);
      better = hn::Eq(move, broadcast(1));
    }
    const auto explores_now =
        hn::RebindMask(d, hn::TestBit(hn::Load(dw, explores + lane), this_round));
    if constexpr (fixed_actions == 2) {
      store_mask_as_moves(hn::Xor(better, explores_now), d, moves + lane);
      continue;
    }
    if (!hn::AllFalse(d, explores_now)) {
      const Vector draw = fraction(random_words(dw, batch.keys.row() + lane, round));
      const Vector further =
          hn::Add(hn::Floor(hn::Mul(draw, hn::Sub(choices, broadcast(1)))), broadcast(1));
      move = hn::Add(move, hn::IfThenElseZero(explores_now, further));
      move = hn::Sub(move, hn::IfThenElseZero(hn::Ge(move, choices), choices));
    }
    // Adding 2^52 leaves a whole number in the low bits.
    store_moves(hn::BitCast(dw, hn::Add(move, broadcast(0x1p52))), dw, moves + lane);
  }
}

template <size_t fixed_actions, bool conditional, bool two_by_two>
void count(Batch& batch, const tourney_round& round, const uint8_t* own_moves) {
  const tourney_setup& setup = *batch.setup;
  const size_t actions = fixed_actions > 0 ? fixed_actions : batch.actions;
  const size_t outcomes = two_by_two ? 4 : setup.outcomes;
  const size_t replies = outcomes / actions;
  const size_t stride = batch.totals.stride();
  const uint8_t* const other_moves = round.moves[1];
  const double* const payoffs = batch.payoffs.row();
  const auto four = broadcast_2x2_payoffs(payoffs);
  double* const totals = batch.totals.row();
  double* const visits = batch.visits.row();
  for (size_t lane = 0, lanes = round.lanes; lane < lanes; lane += hn::Lanes(d)) {
    const auto own = load_moves(di, own_moves + lane);
    const auto reply =
        two_by_two ? load_moves(di, other_moves + lane) : load_others(di, setup, round, lane);
    Vector payoff = hn::Zero(d);
    if constexpr (conditional && !two_by_two) {
      const auto outcome = hn::Add(hn::Mul(own, hn::Set(di, static_cast<int32_t>(replies))), reply);
      payoff = look_up(payoffs, outcomes, hn::PromoteTo(dl, outcome));
    }
    for (size_t a = 0; a < actions; ++a) {
      const auto chosen = lanes_equal(hn::PromoteTo(dl, own), a);
      if constexpr (two_by_two) {
        payoff =
            hn::IfThenElse(lanes_equal(hn::PromoteTo(dl, reply), 0), four[2 * a], four[2 * a + 1]);
      } else if constexpr (!conditional) {
        payoff = look_up(payoffs + a * replies, replies, hn::PromoteTo(dl, reply));
      }
      const Vector gain = conditional ? hn::IfThenElseZero(chosen, payoff) : payoff;
      const size_t at = a * stride + lane;
      hn::Store(hn::Add(hn::Load(d, totals + at), gain), d, totals + at);
      hn::Store(hn::Add(hn::Load(d, visits + at), hn::IfThenElseZero(chosen, broadcast(1))), d,
                visits + at);
    }
  }
}

template <bool conditional>
Kernels kernels_for(const tourney_setup& setup) {
  const bool two = setup.actions[0] == 2;
  return {choose_uniformly, draw_explores,
          two ? choose_greedily<2, conditional> : choose_greedily<0, conditional>,
          is_two_by_two(setup) ? count<2, conditional, true>
          : two                ? count<2, conditional, false>
                               : count<0, conditional, false>};
}

Kernels select_kernels(const Batch& batch) {
  return (batch.conditional ? kernels_for<true> : kernels_for<false>)(*batch.setup);
}

}  // namespace tourney::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tourney {

HWY_EXPORT(select_kernels);

joint_action::Kernels joint_action::Kernels::for_batch(const Batch& batch) {
  return HWY_DYNAMIC_DISPATCH(select_kernels)(batch);
}

}  // namespace tourney
#endif
