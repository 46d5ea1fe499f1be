// Boltzmann sampling. Differences of Q-values are taken in doubles, and the rest is done in floats,
// by operations that round alike on every instruction set.
#include <algorithm>
#include <bit>

#include "q-learner/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "q-learner/choose.cpp"
#include <hwy/foreach_target.h>
#include <tourney/lanes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace tourney::HWY_NAMESPACE {

using q_learning::Batch;
using q_learning::certain_gap;
using q_learning::draw_bits;
using q_learning::Ranking;
using Vector = hn::Vec<Floats>;
constexpr Floats d;
constexpr Ints di;
constexpr Doubles dd;

/// One over the lanes' temperatures. It is a copy, which stores of moves cannot alias.
struct Temperatures {
  explicit Temperatures(const q_learning::Exploration& exploration)
      : by_lane(exploration.by_lane ? exploration.inverse_temperatures.row() : nullptr),
        shared(exploration.inverse_temperature) {}
  const double* by_lane;
  double shared;
};

/// How many temperatures one row of values lies above another, in the vector that starts at
/// `first_lane`. It may be infinite.
HWY_INLINE Vector gap_between(const double* above, const double* below, Temperatures inverse,
                              size_t first_lane) {
  const auto half = [&](size_t lane) HWY_ATTR {
    const auto gap = hn::Sub(hn::Load(dd, above + lane), hn::Load(dd, below + lane));
    const auto scale = inverse.by_lane != nullptr
                           ? hn::Load(dd, inverse.by_lane + first_lane + lane)
                           : hn::Set(dd, inverse.shared);
    return hn::DemoteTo(hn::Rebind<float, Doubles>(), hn::Mul(gap, scale));
  };
#if HWY_TARGET == HWY_SCALAR
  return half(0);
#else
  return hn::Combine(d, half(hn::Lanes(dd)), half(0));
#endif
}

HWY_INLINE Vector linear(Vector x, float offset, float slope) {
  return hn::Add(hn::Mul(x, hn::Set(d, slope)), hn::Set(d, offset));
}

/// e^-x for x from 0, cut to 0 from `certain_gap` on; good to 3 parts in 10^7.
HWY_INLINE Vector weight_of(Vector x) {
  // 2^n 2^f, with f in [-1/2, 1/2]. Adding 1.5 * 2^23 rounds to a whole number in the low bits.
  const Vector power = hn::Mul(x, hn::Set(d, -1.44269504F));
  const Vector shifted = hn::Add(power, hn::Set(d, 0x1.8p23F));
  const Vector f = hn::Sub(power, hn::Sub(shifted, hn::Set(d, 0x1.8p23F)));
  const Vector square = hn::Mul(f, f);
  const Vector high = hn::Add(linear(f, 0.24022242F, 5.550734e-2F),
                              hn::Mul(linear(f, 9.67152e-3F, 1.32647e-3F), square));
  const Vector sum = hn::Add(linear(f, 1, 0.693147F), hn::Mul(high, square));
  const auto scaled = hn::Add(hn::BitCast(di, sum), hn::ShiftLeft<23>(hn::BitCast(di, shifted)));
  return hn::IfThenElseZero(hn::Lt(x, hn::Set(d, float{certain_gap})), hn::BitCast(d, scaled));
}

HWY_INLINE auto sampler_draws(const uint64_t* keys, uint64_t round) {
  return hn::BitCast(di, hn::ShiftRight<32 - draw_bits>(random_half_words<true>(keys, round)));
}

HWY_INLINE Vector as_fraction(hn::Vec<Ints> draws) {
  return hn::Mul(hn::ConvertTo(d, draws), hn::Set(d, 1.0F / (1 << draw_bits)));
}

HWY_INLINE Vector uniform(const uint64_t* keys, uint64_t round, size_t lane) {
  return as_fraction(sampler_draws(keys + lane, round));
}

HWY_INLINE hn::Vec<Ints> ones_where(hn::Mask<Floats> mask) {
  return hn::IfThenElseZero(hn::RebindMask(di, mask), hn::Set(di, 1));
}

/// Calls `visit` with the first lane of each vector whose bit is set.
template <class Visit>
HWY_INLINE void each_vector(uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits) * hn::Lanes(d));
}

// With two actions the better one has weight 1, so one exponential is enough. Vectors with a lane
// whose choice is not certain (`unsure`) are sampled in later passes, which avoids an unpredictable
// branch. Three short passes also pipeline better than one long one.
void sample_two(Batch& batch, uint64_t round, size_t lanes, uint8_t* all_moves) {
  constexpr size_t chunk = 64 * hn::MaxLanes(d);
  HWY_ALIGN float leads[chunk];
  HWY_ALIGN int32_t draws[chunk];
  HWY_ALIGN float weights[chunk];
  const Temperatures temperatures(batch.exploration);
  for (size_t start = 0; start < lanes; start += chunk) {
    const double* const first = batch.values.row(0) + start;
    const double* const second = batch.values.row(1) + start;
    const uint64_t* const keys = batch.keys.row() + start;
    uint8_t* const moves = all_moves + start;
    const auto choose_better = [&](size_t lane) HWY_ATTR {
      const Vector lead = gap_between(second + lane, first + lane, temperatures, start + lane);
      hn::Store(lead, d, leads + lane);
      store_mask_as_moves(hn::Gt(lead, hn::Zero(d)), d, moves + lane);
      return hn::Lt(hn::Abs(lead), hn::Set(d, float{certain_gap}));
    };
    const size_t count = std::min(chunk, lanes - start);
    uint64_t unsure = 0;
    uint64_t bit = 1;
    size_t at = 0;
    for (; at + hn::Lanes(d) <= count; at += hn::Lanes(d), bit *= 2)
      unsure |= hn::AllFalse(d, choose_better(at)) ? 0 : bit;
    // Spare lanes learn nothing, and would always be unsure.
    if (at < count && !hn::AllFalse(d, hn::And(choose_better(at), hn::FirstN(d, count - at))))
      unsure |= bit;
    each_vector(unsure, [&](size_t lane) HWY_ATTR {
      hn::Store(sampler_draws(keys + lane, round), di, draws + lane);
    });
    each_vector(unsure, [&](size_t lane) HWY_ATTR {
      hn::Store(weight_of(hn::Abs(hn::Load(d, leads + lane))), d, weights + lane);
    });
    each_vector(unsure, [&](size_t lane) HWY_ATTR {
      const Vector worse = hn::Load(d, weights + lane);
      const Vector point =
          hn::Mul(as_fraction(hn::Load(di, draws + lane)), hn::Add(worse, hn::Set(d, 1)));
      const auto second_leads = hn::Gt(hn::Load(d, leads + lane), hn::Zero(d));
      store_mask_as_moves(hn::Xor(second_leads, hn::Lt(point, worse)), d, moves + lane);
    });
  }
}

template <bool greedy>
void sample_many(Batch& batch, uint64_t round, size_t lanes, uint8_t* moves) {
  const size_t actions = batch.actions;
  const size_t stride = batch.values.stride();
  const Temperatures temperatures(batch.exploration);
  float* const reached = batch.weights.row();
  for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
    const double* const values = &batch.values[lane];
    HWY_ALIGN double best[hn::MaxLanes(d)];
    for (size_t part = 0; part < hn::Lanes(d); part += hn::Lanes(dd)) {
      auto most = hn::Load(dd, values + part);
      for (size_t a = 1; a < actions; ++a)
        most = hn::Max(most, hn::Load(dd, values + a * stride + part));
      hn::Store(most, dd, best + part);
    }
    Vector total = hn::Zero(d);
    for (size_t a = 0; a < actions; ++a) {
      const Vector gap = gap_between(best, values + a * stride, temperatures, lane);
      const auto near = hn::Lt(gap, hn::Set(d, float{certain_gap}));
      total = hn::Add(total, greedy ? hn::IfThenElseZero(near, hn::Set(d, 1)) : weight_of(gap));
      hn::Store(total, d, reached + a * hn::Lanes(d));
    }
    const Vector point = hn::Mul(uniform(batch.keys.row(), round, lane), total);
    auto move = hn::Zero(di);
    for (size_t a = 0; a + 1 < actions; ++a) {
      move = hn::Add(move, ones_where(hn::Le(hn::Load(d, reached + a * hn::Lanes(d)), point)));
    }
    store_moves(move, di, moves + lane);
  }
}

/// What `sample_many<true>` would choose among the best actions of a ranked row.
uint8_t break_tie(const Batch& batch, uint64_t round, size_t lane) {
  const Ranking ranking = batch.ranking(batch.row[lane]);
  const uint64_t draw = tourney_random_word(batch.keys[lane], round) >> (64 - draw_bits);
  auto skip = static_cast<int>(static_cast<float>(draw) / (1 << draw_bits) *
                               static_cast<float>(ranking.ties()));
  const double* const values = batch.q_values(batch.row[lane]).data();
  uint8_t move = 0;
  while (!Ranking::tie(ranking.highest, values[move]) || skip-- > 0) ++move;
  return move;
}

/// Stores the moves that `chosen(lane)` gives, or with the chance epsilon a uniformly random one.
template <class Chosen>
HWY_INLINE void explore(const Batch& batch, uint64_t round, size_t lanes, uint8_t* moves,
                        Chosen chosen) {
  constexpr double whole = q_learning::Exploration::whole_chance;
  const uint64_t* const keys = batch.keys.row();
  const Vector actions = hn::Set(d, static_cast<float>(batch.actions));
  const auto play = [&](auto highest_exploring_draw) HWY_ATTR {
    for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
      const auto draw = hn::And(hn::BitCast(di, random_half_words<false>(keys + lane, round)),
                                hn::Set(di, INT32_MAX));
      const auto any = hn::ConvertTo(di, hn::Mul(uniform(keys, round, lane), actions));
      store_moves(hn::IfThenElse(hn::Gt(draw, highest_exploring_draw(lane)), chosen(lane), any), di,
                  moves + lane);
    }
  };
  if (batch.exploration.by_lane) {
    return play([epsilons = batch.exploration.epsilons.row()](size_t first) HWY_ATTR {
      return hn::BitCast(
          di, halves_of<false>([&](size_t lane) HWY_ATTR {
            const auto chance = hn::Load(dd, epsilons + first + lane) * hn::Set(dd, whole);
            return hn::BitCast(Words(), hn::ConvertTo(Longs(), chance) - hn::Set(Longs(), 1));
          }));
    });
  }
  const int32_t last = batch.exploration.highest_exploring_draw();
  play([last](size_t /*lane*/) HWY_ATTR { return hn::Set(di, last); });
}

void choose_by_rank(Batch& batch, uint64_t round, size_t lanes, uint8_t* moves) {
  const auto tied = hn::Set(di, Ranking::tied);
  auto any_tied = hn::FirstN(di, 0);
  explore(batch, round, lanes, moves, [&, bounds = batch.values.row(1)](size_t first) HWY_ATTR {
    const auto labels = halves_of<false>([&](size_t lane) HWY_ATTR {
      return hn::BitCast(Words(), hn::Load(dd, bounds + first + lane));
    });
    const auto best = hn::And(hn::BitCast(di, labels), tied);
    any_tied = hn::Or(any_tied, hn::Eq(best, tied));

    return best;
  });
  if (hn::AllFalse(di, any_tied)) return;
  // The spare lanes of the last vector need legal moves too.
  for (size_t lane = 0; lane < hwy::RoundUpTo(lanes, hn::Lanes(di)); ++lane) {
    if (moves[lane] == Ranking::tied)
      moves[lane] = lane < lanes ? break_tie(batch, round, lane) : 0;
  }
}

void sample(Batch& batch, uint64_t round, size_t lanes, uint8_t* moves) {
  if (batch.actions == 2) {
    sample_two(batch, round, lanes, moves);
  } else {
    const q_learning::Exploration& now = batch.exploration;
    const bool greedy = now.inverse_temperature == q_learning::most_inverse_temperature &&
                        (!now.by_lane || now.cooling == 1);
    (greedy ? sample_many<true> : sample_many<false>)(batch, round, lanes, moves);
  }
  if (!batch.exploration.has_epsilon()) return;
  explore(batch, round, lanes, moves,
          [moves](size_t lane) HWY_ATTR { return load_moves(di, moves + lane); });
}

void decay_each(q_learning::Exploration& now, size_t lanes) {
  const auto each = [lanes](double* values, auto change) HWY_ATTR {
    for (size_t lane = 0; lane < lanes; lane += hn::Lanes(dd))
      hn::Store(change(hn::Load(dd, values + lane)), dd, values + lane);
  };
  if (now.epsilon > 0) {
    each(now.epsilons.row(), [factor = now.epsilon_decay](auto epsilon) HWY_ATTR {
      const auto least = hn::Set(dd, 1 / q_learning::Exploration::whole_chance);
      return hn::IfThenElseZero(hn::Ge(epsilon, least), epsilon * hn::Set(dd, factor));
    });
  }
  if (now.cooling == 1) return;
  each(now.inverse_temperatures.row(), [factor = now.cooling](auto inverse) HWY_ATTR {
    constexpr double most = q_learning::most_inverse_temperature;
    return hn::Clamp(inverse / hn::Set(dd, factor), hn::Set(dd, 1 / most), hn::Set(dd, most));
  });
}

q_learning::Choose sampler(bool ranked) { return ranked ? choose_by_rank : sample; }

uint64_t scan_draws(uint64_t key, uint64_t round, uint64_t end, uint32_t bound) {
  const Words dw;
  const auto step = hn::Set(dw, hn::Lanes(dw) * TOURNEY_RANDOM_STEP);
  auto positions = hn::Add(hn::Set(dw, key + round * TOURNEY_RANDOM_STEP),
                           multiply_words(dw, hn::Iota(dw, 1), TOURNEY_RANDOM_STEP));
  for (; round < end; round += hn::Lanes(dw), positions = hn::Add(positions, step)) {
    const auto draws = hn::ShiftRight<64 - draw_bits>(random_top_bits(dw, positions));
    const auto below = hn::Lt(hn::BitCast(Longs(), draws), hn::Set(Longs(), bound));
    if (!hn::AllFalse(Longs(), below))
      return std::min<uint64_t>(end, round + hn::FindFirstTrue(Longs(), below));
  }
  return end;
}

}  // namespace tourney::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tourney {

HWY_EXPORT(sampler);
HWY_EXPORT(scan_draws);
HWY_EXPORT(decay_each);

void q_learning::decay_lanes(Exploration& exploration, size_t lanes) {
  HWY_DYNAMIC_DISPATCH(decay_each)(exploration, lanes);
}

q_learning::Choose q_learning::choose_for(const Shape& shape) {
  return HWY_DYNAMIC_DISPATCH(sampler)(shape.ranked);
}

uint64_t q_learning::first_draw_below(uint64_t key, uint64_t round, uint64_t end, uint32_t bound) {
  return HWY_DYNAMIC_DISPATCH(scan_draws)(key, round, end, bound);
}

}  // namespace tourney
#endif
