// tourney/random.h on Highway vectors, for lane strategies. Include it after hwy/highway.h; like
// Highway's own -inl.h headers, it is compiled once for each instruction set.
#if defined(TOURNEY_RANDOM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOURNEY_RANDOM_INL_H
#undef TOURNEY_RANDOM_INL_H
#else
#define TOURNEY_RANDOM_INL_H
#endif

#include <hwy/highway.h>
#include <tourney/random.h>

#include <bit>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace tourney::HWY_NAMESPACE {

/// x * factor. AVX2 has no 64-bit multiplication: this takes two 32-bit ones, and Highway three.
template <class D>
HWY_INLINE auto multiply_words(D d, hwy::HWY_NAMESPACE::Vec<D> x, uint64_t factor) {
  namespace hn = hwy::HWY_NAMESPACE;
#if HWY_TARGET == HWY_AVX2
  const hn::RepartitionToNarrow<D> halves;
  const auto split = [=](auto whole) HWY_ATTR { return hn::BitCast(halves, whole); };
  const auto cross = hn::BitCast(d, hn::Mul(split(x), split(hn::Set(d, std::rotl(factor, 32)))));
  const auto high =
      hn::Add(hn::And(cross, hn::Set(d, UINT64_MAX << 32U)), hn::ShiftLeft<32>(cross));
  return hn::Add(hn::MulEven(split(x), split(hn::Set(d, factor))), high);
#else
  return hn::Mul(x, hn::Set(d, factor));
#endif
}

/// The input of tourney_random_mix for word `n` of each lane's stream.
template <class D>
HWY_INLINE auto random_positions(D d, const uint64_t* keys, uint64_t n) {
  namespace hn = hwy::HWY_NAMESPACE;
  return hn::Add(hn::LoadU(d, keys), hn::Set(d, (n + 1) * TOURNEY_RANDOM_STEP));
}

/// tourney_random_mix without its last step. Only the top 31 bits of the result are right.
template <class D>
HWY_INLINE auto random_top_bits(D d, hwy::HWY_NAMESPACE::Vec<D> x) {
  namespace hn = hwy::HWY_NAMESPACE;
  x = multiply_words(d, hn::Xor(x, hn::ShiftRight<30>(x)), TOURNEY_RANDOM_FIRST_FACTOR);
  return multiply_words(d, hn::Xor(x, hn::ShiftRight<27>(x)), TOURNEY_RANDOM_SECOND_FACTOR);
}

/// Word `n` of each lane's stream.
template <class D>
HWY_INLINE auto random_words(D d, const uint64_t* keys, uint64_t n) {
  namespace hn = hwy::HWY_NAMESPACE;
  const auto x = random_top_bits(d, random_positions(d, keys, n));
  return hn::Xor(x, hn::ShiftRight<31>(x));
}

/// Coin flips, 64 to a word of `flips` for each lane, from the words of its stream that start at
/// `64 * block`. Each bit of `wanted` is set with probability `threshold / 2^64`.
///
/// A flip compares a random 64-bit number with the threshold, from the top bit down. One word says,
/// for all 64 at once, whether the next bit differs, and so decides half of those still tied. About
/// ten words do the work of 64.
template <class D>
HWY_INLINE void random_flips(D d, const uint64_t* keys, size_t lanes, uint64_t block,
                             uint64_t threshold, uint64_t wanted, uint64_t* flips) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr size_t chunk = 64 * hn::MaxLanes(D());
  HWY_ALIGN uint64_t ties[chunk];
  for (size_t first = 0; first < lanes; first += chunk, keys += chunk, flips += chunk) {
    // A bit for each vector that still has a tie. A branch on each would often be mispredicted.
    uint64_t open = 0;
    const auto compare = [&](size_t lane, auto below, auto tied, uint64_t from,
                             uint64_t words) HWY_ATTR {
#pragma GCC unroll 8
      for (uint64_t i = 0; i < words; ++i) {
        const auto differs = random_words(d, keys + lane, 64 * block + from + i);
        if ((threshold << (from + i)) >> 63U != 0) below = hn::Or(below, hn::And(tied, differs));
        tied = hn::AndNot(differs, tied);
      }
      hn::StoreU(below, d, flips + lane);
      hn::Store(tied, d, ties + lane);
      open |= uint64_t{!hn::AllTrue(d, hn::Eq(tied, hn::Zero(d)))} << (lane / hn::Lanes(d));
    };
    for (size_t lane = 0; lane < HWY_MIN(chunk, lanes - first); lane += hn::Lanes(d))
      compare(lane, hn::Zero(d), hn::Set(d, wanted), 0, 8);
    for (uint64_t from = 8; open != 0 && from < 64; from += 2) {
      for (uint64_t left = std::exchange(open, 0); left != 0; left &= left - 1) {
        const size_t lane = std::countr_zero(left) * hn::Lanes(d);
        compare(lane, hn::LoadU(d, flips + lane), hn::Load(d, ties + lane), from, 2);
      }
    }
  }
}

}  // namespace tourney::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
