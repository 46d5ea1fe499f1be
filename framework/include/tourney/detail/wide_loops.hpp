// Compiles a struct's loops over lanes for wider vectors too, and picks one as the host does.
//
// Only inlined code gets the wider vectors, so each SDK function between here and a hook is
// `always_inline`. The hook is left to the compiler: `flatten` would also inline every library that
// the hook uses, which for std::regex takes minutes.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace tourney::detail {

/// Whether each of these bytes is 0 or 1.
inline bool are_flags(const void* bytes, std::size_t count) {
  unsigned char all = 0;
  for (std::size_t i = 0; i < count; ++i) all |= static_cast<const unsigned char*>(bytes)[i];
  return all <= 1;
}

/// The same call, for a struct that is one such byte. GCC 12 vectorises no loop that branches on a
/// bool in memory, but does if the bool comes from a comparison.
template <class S, class Call>
auto on_compared_flag(const Call& call) {
  return [call](std::size_t lane, S & player, const auto& arguments)
      __attribute__((always_inline)) {
    S copy = std::bit_cast<S>(*reinterpret_cast<const unsigned char*>(&player) != 0);
    call(lane, copy, arguments);
    std::memcpy(static_cast<void*>(&player), &copy, 1);
  };
}

// A processor with AVX-512 also has fused multiply-adds, which would change results. So a build
// defines this macro only together with -ffp-contract=off.
#if defined(TOURNEY_WIDE_LOOPS) && defined(__x86_64__)

template <class Loop>
[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl")]] void with_avx512(Loop loop) {
  loop();
}
template <class Loop>
[[gnu::target("avx2")]] void with_avx2(Loop loop) {
  loop();
}

/// False if it did not run the loop, since the vectors are no wider than every processor's.
template <class Loop>
bool run_wide(std::uint32_t vector_bits, Loop loop) {
  if (vector_bits == 512) with_avx512(loop);
  if (vector_bits == 256) with_avx2(loop);
  return vector_bits == 512 || vector_bits == 256;
}

#else

template <class Loop>
bool run_wide(std::uint32_t /*vector_bits*/, Loop /*loop*/) {
  return false;
}

#endif

}  // namespace tourney::detail
