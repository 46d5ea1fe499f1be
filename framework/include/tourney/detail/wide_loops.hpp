// Compiles a struct's loops over lanes for wider vectors too, and picks one as the host does.
#pragma once

#include <cstdint>

namespace tourney::detail {

// A processor with AVX-512 also has fused multiply-adds, which would change results. So a build
// defines this macro only together with -ffp-contract=off.
#if defined(TOURNEY_WIDE_LOOPS) && defined(__x86_64__)

template <class Loop>
[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl"), gnu::flatten]] void with_avx512(Loop loop) {
  loop();
}
template <class Loop>
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(Loop loop) {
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
