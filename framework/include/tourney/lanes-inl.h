// The ABI's arrays as Highway vectors, for lane strategies. Include it after hwy/foreach_target.h:
// it is compiled once for each instruction set.
#if defined(TOURNEY_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOURNEY_LANES_INL_H
#undef TOURNEY_LANES_INL_H
#else
#define TOURNEY_LANES_INL_H
#endif

#include <hwy/highway.h>
#include <tourney/abi.h>
#include <tourney/random-inl.h>

#include <array>
#include <cstring>
#include <tourney/detail/bits.hpp>

HWY_BEFORE_NAMESPACE();
namespace tourney::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Sixteen lanes at most, so that no vector runs past the ABI's padding.
using Ints = hn::CappedTag<int32_t, 16>;
using Floats = hn::CappedTag<float, 16>;
using Doubles = hn::CappedTag<double, 8>;
using Words = hn::RebindToUnsigned<Doubles>;
using Longs = hn::RebindToSigned<Doubles>;
/// As many 32-bit integers as a vector has doubles.
using HalfWidthInts = hn::Rebind<int32_t, Doubles>;

template <class D>
HWY_INLINE auto load_moves(D d, const uint8_t* moves) {
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<uint8_t, D>(), moves));
}

template <class D>
HWY_INLINE void store_moves(hn::Vec<D> values, D /*d*/, uint8_t* moves) {
  const hn::Rebind<uint8_t, D> bytes;
  hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(hn::RebindToUnsigned<D>(), values)), bytes, moves);
}

/// Stores move 1 in the lanes where the mask is set, and move 0 in the rest.
template <class D>
HWY_INLINE void store_mask_as_moves(hn::Mask<D> mask, D d, uint8_t* moves) {
  uint8_t bits[8] = {};
  hn::StoreMaskBits(d, mask, bits);
  if constexpr (HWY_TARGET <= HWY_AVX3 || hn::MaxLanes(D()) > 8) {
    // AVX-512 holds a mask as bits, so this is cheap. The table below covers only eight lanes.
    const hn::Rebind<uint8_t, D> bytes;
    hn::StoreU(hn::IfThenElseZero(hn::LoadMaskBits(bytes, bits), hn::Set(bytes, 1)), bytes, moves);
  } else {
    std::memcpy(moves, &tourney::detail::bytes_of_bits[bits[0]], hn::Lanes(d));
  }
}

/// The high or low halves of the words that `words(lane)` gives.
template <bool high, class Words64>
HWY_INLINE auto halves_of(Words64 words) {
  const hn::RebindToUnsigned<Ints> du;
#if HWY_TARGET == HWY_SCALAR
  return hn::TruncateTo(du, hn::ShiftRight < high ? 32 : 0 > (words(0)));
#else
  const auto first = hn::BitCast(du, words(0));
  const auto second = hn::BitCast(du, words(hn::Lanes(Words())));
  return high ? hn::ConcatOdd(du, second, first) : hn::ConcatEven(du, second, first);
#endif
}

/// The high or low half of word `round` of each lane's stream. The last high bit may be wrong.
template <bool high>
HWY_INLINE auto random_half_words(const uint64_t* keys, uint64_t round) {
  return halves_of<high>([&](size_t lane) HWY_ATTR {
    return high ? random_top_bits(Words(), random_positions(Words(), keys + lane, round))
                : random_words(Words(), keys + lane, round);
  });
}

inline bool is_two_by_two(const tourney_setup& setup) {
  return setup.players == 2 && setup.actions[0] == 2 && setup.actions[1] == 2;
}

/// The other players' moves as one number, like `Round::others`.
template <class D>
HWY_INLINE auto load_others(D d, const tourney_setup& setup, const tourney_round& round,
                            size_t lane) {
  auto replies = load_moves(d, round.moves[1] + lane);
  for (uint32_t player = 2; HWY_UNLIKELY(player < setup.players); ++player) {
    const auto actions = hn::Set(d, static_cast<int32_t>(setup.actions[player]));
    replies = hn::Add(hn::Mul(replies, actions), load_moves(d, round.moves[player] + lane));
  }
  return replies;
}

/// The lanes that equal `number`, as a mask for doubles.
HWY_INLINE auto lanes_equal(hn::Vec<Longs> lanes, size_t number) {
  return hn::RebindMask(Doubles(), hn::Eq(lanes, hn::Set(Longs(), static_cast<int64_t>(number))));
}

/// A 2x2 game's payoffs, a vector each. Choosing among them is faster than `look_up`.
HWY_INLINE auto broadcast_2x2_payoffs(const double* payoffs) {
  const Doubles d;
  return std::array{hn::Set(d, payoffs[0]), hn::Set(d, payoffs[1]), hn::Set(d, payoffs[2]),
                    hn::Set(d, payoffs[3])};
}

/// table[index], from a table of sixteen bytes.
template <class D>
HWY_INLINE auto look_up_bytes(D d, const uint8_t* table, hn::Vec<D> index) {
  if constexpr (hn::MaxLanes(D()) == 1) {
    return hn::Set(d, table[hn::GetLane(index)]);
  } else {
    return hn::TableLookupBytes(hn::LoadDup128(d, table), index);
  }
}

/// table[index], from a table of `size` values that is padded to whole vectors.
HWY_INLINE auto look_up(const double* table, size_t size, hn::Vec<Longs> index) {
  const Doubles d;
  const size_t width = hn::Lanes(d);
  if (size > 2 * width) return hn::GatherIndex(d, table, index);
  const auto last = hn::Set(Longs(), static_cast<int64_t>(width - 1));
  const auto within = hn::IndicesFromVec(d, hn::And(index, last));
  const auto first = hn::TableLookupLanes(hn::LoadU(d, table), within);
  if (size <= width) return first;
  return hn::IfThenElse(hn::RebindMask(d, hn::Gt(index, last)),
                        hn::TableLookupLanes(hn::LoadU(d, table + width), within), first);
}

}  // namespace tourney::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
