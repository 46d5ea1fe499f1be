#include <cstdint>

namespace hwy::platform {

/// As libhwy 1.0 loads, it spends 3 ms in its function of this name, for the sake of benchmarks
/// that nothing here runs. The loader prefers the program's own definition.
std::uint64_t TimerResolution() { return 1; }  // NOLINT(readability-identifier-naming)

}  // namespace hwy::platform
