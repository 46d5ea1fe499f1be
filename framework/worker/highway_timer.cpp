// Highway 1.0's library measures the processor's timer as it loads, for benchmarks that tourney
// does not use. That takes 2 ms in every process, which is a quarter of a small run. The loader
// prefers the program's definition of the function that measures.
#include <cstdint>

namespace hwy::platform {

// NOLINTNEXTLINE(readability-identifier-naming): the name is Highway's.
std::uint64_t TimerResolution() { return 1; }

}  // namespace hwy::platform
