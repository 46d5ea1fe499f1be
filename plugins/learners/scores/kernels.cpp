// The equations of the score learners, on a vector of lanes at a time.
#include <tourney/learning.hpp>

#include "learners/scores/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learners/scores/kernels.cpp"
#include <hwy/foreach_target.h>
#include <tourney/lanes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace tourney::HWY_NAMESPACE {

namespace row = scores::row;
using scores::Batch;
using scores::Kernels;
using scores::Rule;
using Vector = hn::Vec<Doubles>;
using Moves = hn::Vec<Longs>;
constexpr Doubles d;
constexpr Words dw;
constexpr Longs dl;
constexpr HalfWidthInts di;

/// A value that only decays stops here, short of the slow subnormal numbers.
constexpr double negligible = 1e-100;

HWY_INLINE Vector all(double value) { return hn::Set(d, value); }

/// The numbers of one vector of lanes.
struct Learners {
  [[nodiscard]] HWY_INLINE Vector operator[](size_t row) const {
    return hn::Load(d, numbers + row * scores::group);
  }
  HWY_INLINE void set(size_t row, Vector value) const {
    hn::Store(value, d, numbers + row * scores::group);
  }
  [[nodiscard]] HWY_INLINE Vector best_score() const {
    Vector best = (*this)[row::score(0)];
    for (size_t a = 1; a < actions; ++a) best = hn::Max(best, (*this)[row::score(a)]);
    return best;
  }

  double* numbers;
  size_t actions;
};

/// The round that they have just seen.
struct Seen {
  [[nodiscard]] HWY_INLINE Moves own() const {
    return hn::PromoteTo(dl, load_moves(di, round.moves[0] + lane));
  }
  /// The outcome in which it played these moves.
  [[nodiscard]] HWY_INLINE auto outcome_with(const uint8_t* moves) const {
    return load_moves(di, moves + lane) * hn::Set(di, static_cast<int32_t>(replies)) + others;
  }
  [[nodiscard]] HWY_INLINE Vector would_pay(size_t action) const {
    return look_up(payoffs + action * replies, replies, hn::PromoteTo(dl, others));
  }

  const tourney_setup& setup;
  const tourney_round& round;
  const double* payoffs;
  size_t replies;
  size_t lane;
  hn::Vec<HalfWidthInts> others;
};

/// exp(x) for x from -40 to 0. Highway's fuses multiply-adds, so its last bit depends on the CPU.
HWY_INLINE Vector exponential(Vector x) {
  // x = k ln 2 + r. Adding 1.5 * 2^52 rounds k, and leaves it in the low bits.
  const Vector shifted = x * all(0x1.71547652b82fep0) + all(0x1.8p52);
  const Vector k = shifted - all(0x1.8p52);
  const Vector r = x - k * all(0x1.62e42feep-1) - k * all(0x1.a39ef35793c76p-33);
  // Taylor's series to r^13, in pairs of terms that do not wait for each other.
  const auto terms = [&](int power, double factorial) HWY_ATTR {
    return all(1 / factorial) + r * all(1 / (factorial * (power + 1)));
  };
  const Vector r2 = r * r;
  const Vector r4 = r2 * r2;
  const Vector low = terms(2, 2) + r2 * terms(4, 24);
  const Vector middle = terms(6, 720) + r2 * terms(8, 40'320);
  const Vector high = terms(10, 3'628'800) + r2 * terms(12, 479'001'600);
  const Vector series = all(1) + (r + r2 * (low + r4 * (middle + r4 * high)));
  return hn::BitCast(d, hn::BitCast(dw, series) + hn::ShiftLeft<52>(hn::BitCast(dw, shifted)));
}

/// Weights exp(rate * score), measured from the best score so that nothing overflows.
struct Boltzmann {
  static HWY_INLINE void weigh(Learners x) {
    const Vector best = x.best_score();
    for (size_t a = 0; a < x.actions; ++a) {
      const Vector exponent = (x[row::score(a)] - best) * x[row::rate];
      const Vector weight = exponential(hn::Max(exponent, all(-40)));
      x.set(row::weight(a), hn::IfThenZeroElse(exponent < all(-40), weight));
    }
  }
};

/// A score is what the action would have earned in all rounds so far.
HWY_INLINE void add_payoffs(Learners x, const Seen& seen) {
  for (size_t a = 0; a < x.actions; ++a) x.set(row::score(a), x[row::score(a)] + seen.would_pay(a));
}

struct FictitiousPlay {
  static HWY_INLINE void learn(Learners x, const Seen& seen) {
    add_payoffs(x, seen);
    x.set(row::rounds, x[row::rounds] + all(1));
  }
  static HWY_INLINE void weigh(Learners x) {
    const Vector good = x.best_score() - all(learning::tie_tolerance) * x[row::rounds];
    for (size_t a = 0; a < x.actions; ++a)
      x.set(row::weight(a), hn::IfThenElseZero(x[row::score(a)] >= good, all(1)));
  }
};

/// A weight is beta to the power of the action's losses. Working it out from the totals lets one
/// that has become too small to count catch up.
struct Hedge : Boltzmann {
  static HWY_INLINE void learn(Learners x, const Seen& seen) { add_payoffs(x, seen); }
};

/// A score is a regret.
struct RegretMatching {
  /// Regret is measured against the intended move. Against the executed one, noise would keep the
  /// regret for a worse action above 0.
  static HWY_INLINE void learn(Learners x, const Seen& seen) {
    const Vector paid = look_up(seen.payoffs, x.actions * seen.replies,
                                hn::PromoteTo(dl, seen.outcome_with(seen.round.intended)));
    for (size_t a = 0; a < x.actions; ++a)
      x.set(row::score(a), x[row::score(a)] + (seen.would_pay(a) - paid));
    x.set(row::rounds, x[row::rounds] + all(1));
  }
  static HWY_INLINE void weigh(Learners x) {
    const Vector least = all(learning::tie_tolerance) * x[row::rounds];
    const auto regret = [&](size_t a) HWY_ATTR {
      return hn::IfThenElseZero(x[row::score(a)] > least, x[row::score(a)]);
    };
    Vector total = hn::Zero(d);
    for (size_t a = 0; a < x.actions; ++a) total = total + regret(a);
    // Inertia: no mean regret exceeds 1, so with mu = actions some chance is left for staying.
    const Vector staying = all(static_cast<double>(x.actions)) * x[row::rounds] - total;
    const Vector previous = x[row::previous];
    const auto uniform =
        hn::And(total == hn::Zero(d), hn::Or(previous < hn::Zero(d), staying == hn::Zero(d)));
    for (size_t a = 0; a < x.actions; ++a) {
      const auto stays = previous == all(static_cast<double>(a));
      x.set(row::weight(a),
            hn::IfThenElse(uniform, all(1), hn::IfThenElse(stays, staying, regret(a))));
    }
    x.set(row::uniform, hn::IfThenElseZero(uniform, all(1)));
  }
};

/// A score is an attraction.
struct Ewa : Boltzmann {
  static HWY_INLINE void learn(Learners x, const Seen& seen) {
    const Vector kept = x[row::phi] * x[row::rounds];
    x.set(row::rounds, x[row::rho] * x[row::rounds] + all(1));
    const Vector share = all(1) / x[row::rounds];
    const Moves own = seen.own();
    for (size_t a = 0; a < x.actions; ++a) {
      const Vector felt =
          hn::IfThenElse(lanes_equal(own, a), all(1), x[row::delta]) * seen.would_pay(a);
      x.set(row::score(a), hn::Max((kept * x[row::score(a)] + felt) * share, all(negligible)));
    }
  }
};

/// Its scores, the propensities, are its weights.
struct RothErev {
  /// From 0 to 1, as `UnitRewards` gives it.
  static HWY_INLINE Vector reward(const Seen& seen) {
    const tourney_setup& setup = seen.setup;
    auto event = seen.outcome_with(seen.round.moves[0]);
    if (setup.states > 1) {
      event = event + load_moves(di, seen.round.state + seen.lane) *
                          hn::Set(di, static_cast<int32_t>(setup.outcomes));
    }
    const Vector paid = (setup.traits & TOURNEY_GAME_HIDDEN_PAYOFFS) != 0
                            ? hn::LoadU(d, seen.round.reward + seen.lane)
                            : look_up(seen.payoffs, size_t{setup.states} * setup.outcomes,
                                      hn::PromoteTo(dl, event));
    const double range = setup.highest_reward - setup.lowest_reward;
    return (paid - all(setup.lowest_reward)) / all(range > 0 ? range : 1);
  }
  static HWY_INLINE void learn(Learners x, const Seen& seen) {
    const Vector paid = reward(seen);
    const Moves own = seen.own();
    for (size_t a = 0; a < x.actions; ++a) {
      const Vector share =
          hn::IfThenElse(lanes_equal(own, a), x[row::own_share], x[row::other_share]);
      x.set(row::weight(a),
            hn::Max(x[row::kept] * x[row::weight(a)] + share * paid, all(negligible)));
    }
  }
  static HWY_INLINE void weigh(Learners /*x*/) {}
};

/// Calls `visit(learners, lane)` for each vector of lanes.
template <size_t fixed_actions, class Visit>
HWY_INLINE void each_vector(Batch& batch, size_t lanes, Visit visit) {
  const size_t actions = fixed_actions > 0 ? fixed_actions : batch.setup->actions[0];
  double* const numbers = batch.numbers.row();
  for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d))
    visit(Learners{numbers + scores::place(0, lane, actions), actions}, lane);
}

template <class Equations, size_t fixed_actions, bool two_by_two>
void learn(Batch& batch, const tourney_round& round) {
  const tourney_setup& setup = *batch.setup;
  const double* const payoffs = batch.payoffs.row();
  const size_t replies = two_by_two ? 2 : batch.replies;
  each_vector<fixed_actions>(batch, round.lanes, [&](Learners x, size_t lane) HWY_ATTR {
    const auto others =
        two_by_two ? load_moves(di, round.moves[1] + lane) : load_others(di, setup, round, lane);
    Equations::learn(x, {setup, round, payoffs, replies, lane, others});
    Equations::weigh(x);
  });
}

template <class Equations>
void weigh(Batch& batch, size_t lane) {
  double* const numbers = &batch.at(0, lane - lane % scores::group);
  for (size_t first = 0; first < scores::group; first += hn::Lanes(d))
    Equations::weigh({numbers + first, batch.setup->actions[0]});
}

/// Asking for a key marks its match as random, so a lane asks only when it first draws.
HWY_NOINLINE void fetch_keys(Batch& batch, size_t first, size_t lanes, hn::Mask<Doubles> wanted) {
  uint8_t bits[8] = {};
  hn::StoreMaskBits(d, wanted, bits);
  const tourney_host& host = *batch.setup->host;
  for (size_t lane = first; lane < HWY_MIN(lanes, first + hn::Lanes(d)); ++lane) {
    if ((bits[0] >> (lane - first) & 1U) != 0)
      batch.positions[lane] = host.stream_key(host.context, static_cast<uint32_t>(lane));
  }
}

/// The next word in the lanes that draw.
HWY_INLINE auto draw(Batch& batch, size_t lane, size_t lanes, hn::Mask<Doubles> draws) {
  uint64_t* const positions = batch.positions.row() + lane;
  const auto first = hn::And(draws, hn::RebindMask(d, hn::Load(dw, positions) == hn::Zero(dw)));
  if (HWY_UNLIKELY(!hn::AllFalse(d, first))) fetch_keys(batch, lane, lanes, first);
  const auto words = random_words(dw, positions, 0);
  const auto step = hn::IfThenElseZero(hn::RebindMask(dw, draws), hn::Set(dw, TOURNEY_RANDOM_STEP));
  hn::Store(hn::Load(dw, positions) + step, dw, positions);
  return words;
}

template <size_t fixed_actions>
void choose(Batch& batch, size_t lanes, uint8_t* moves) {
  each_vector<fixed_actions>(batch, lanes, [&](Learners x, size_t lane) HWY_ATTR {
    Vector total = x[row::weight(0)];
    for (size_t a = 1; a < x.actions; ++a) total = total + x[row::weight(a)];
    const auto uniform = x[row::uniform] > hn::Zero(d);
    const auto draws =
        hn::AndNot(hn::And(uniform, total == all(1)), hn::FirstN(d, HWY_MIN(lanes - lane, 8)));
    Vector point = hn::Zero(d);
    if (!hn::AllFalse(d, draws)) {
      // `Random::below` reads the top 32 bits of a word, and `Random::uniform` the top 53.
      const auto unread =
          hn::IfThenElseZero(hn::RebindMask(dw, uniform), hn::Set(dw, uint64_t{UINT32_MAX}));
      const auto digits = hn::ShiftRight<11>(hn::AndNot(unread, draw(batch, lane, lanes, draws)));
      point = hn::ConvertTo(d, hn::BitCast(dl, digits)) * all(0x1p-53) * total;
    }
    Vector reached = hn::Zero(d);
    auto move = hn::Zero(dw);
    for (size_t a = 0; a + 1 < x.actions; ++a) {
      reached = reached + x[row::weight(a)];
      move = move + hn::IfThenElseZero(hn::RebindMask(dw, reached <= point), hn::Set(dw, 1));
    }
    store_moves(move, dw, moves + lane);
  });
}

template <class Equations>
Kernels kernels_of(const tourney_setup& setup) {
  if (is_two_by_two(setup)) return {learn<Equations, 2, true>, weigh<Equations>, choose<2>};
  return {learn<Equations, 0, false>, weigh<Equations>, choose<0>};
}

Kernels select_kernels(Rule rule, const tourney_setup& setup) {
  switch (rule) {
    case Rule::fictitious_play:
      return kernels_of<FictitiousPlay>(setup);
    case Rule::regret_matching:
      return kernels_of<RegretMatching>(setup);
    case Rule::hedge:
      return kernels_of<Hedge>(setup);
    case Rule::ewa:
      return kernels_of<Ewa>(setup);
    case Rule::roth_erev:
      break;
  }
  return kernels_of<RothErev>(setup);
}

}  // namespace tourney::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tourney {

HWY_EXPORT(select_kernels);

scores::Kernels scores::Kernels::for_rule(Rule rule, const tourney_setup& setup) {
  return HWY_DYNAMIC_DISPATCH(select_kernels)(rule, setup);
}

}  // namespace tourney
#endif
