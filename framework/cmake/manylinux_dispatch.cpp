// The functions of libhwy that tourney calls, for the wheel on x86-64. Highway is
// otherwise all headers, and conda-forge's libhwy needs a newer libgcc than the wheel may.
//
// This is a shared library so that the program's choice of instruction set holds for the plugins
// too.
#include <hwy/aligned_allocator.h>
#include <hwy/targets.h>

#include <cstdio>
#include <cstdlib>

// NOLINTBEGIN: the names and signatures are Highway's.
namespace hwy {
namespace {

int64_t forced_targets = 0;

int64_t targets_of_this_processor() {
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") &&
                    __builtin_cpu_supports("pclmul");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") &&
                    __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
  return HWY_SCALAR | HWY_EMU128 | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) |
         (avx3 ? HWY_AVX3 : 0);
}

}  // namespace

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

int64_t SupportedTargets() {
  return forced_targets != 0 ? forced_targets : targets_of_this_processor();
}

void SetSupportedTargetsForTest(int64_t targets) {
  forced_targets = targets;
  GetChosenTarget().DeInit();
}

void* AllocateAlignedBytes(size_t size, AllocPtr /*custom*/, void* /*context*/) {
  void* bytes = nullptr;
  return posix_memalign(&bytes, HWY_ALIGNMENT, size) == 0 ? bytes : nullptr;
}

void FreeAlignedBytes(const void* bytes, FreePtr /*custom*/, void* /*context*/) {
  std::free(const_cast<void*>(bytes));
}

void Abort(const char* file, int line, const char* /*format*/, ...) {
  std::fprintf(stderr, "%s:%d: an assertion of Highway's failed\n", file, line);
  std::abort();
}

}  // namespace hwy
// NOLINTEND
