#include "solver/mixing.hpp"

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/mixing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tourney::host::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Turns each state's chances of the four events n rounds on into those n + 1 rounds on.
void advance_one_round(const MatchChain& match, const double* HWY_RESTRICT ahead,
                       double* HWY_RESTRICT further) {
  const hn::CappedTag<double, 4> d;
  // Staying put with chance 1/8 changes no share, and makes a periodic chain converge.
  const auto moving = hn::Set(d, 0.875);
  const std::size_t size = match.size();
  for (std::size_t from = 0; from < size; ++from) {
    const std::span<const Step> steps = match[from];
    for (std::size_t first = 0; first < 4; first += hn::Lanes(d)) {
      const auto at = [&](std::size_t place) { return hn::Load(d, ahead + 4 * place + first); };
      const auto by = [&](const Step& step) { return at(step.to) * hn::Set(d, step.chance); };
      auto mean = hn::Zero(d);
      if (HWY_LIKELY(steps.size() == 4)) {
        mean = by(steps[0]) + by(steps[1]) + by(steps[2]) + by(steps[3]);
      } else {
        for (const Step& step : steps) mean += by(step);
      }
      hn::Store(at(from) + (mean - at(from)) * moving, d, further + 4 * from + first);
    }
  }
}

}  // namespace tourney::host::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include <hwy/aligned_allocator.h>

namespace tourney::host {

HWY_EXPORT(advance_one_round);

// Power iteration. Over all states, the least and greatest chance of an event n rounds on bound
// its long-run share.
std::vector<double> shares_by_mixing(const MatchChain& match) {
  constexpr int stage = 64;
  const std::size_t size = 4 * match.size();
  auto ahead = hwy::AllocateAligned<double>(size);
  auto further = hwy::AllocateAligned<double>(size);
  std::fill_n(ahead.get(), size, 0);
  for (std::size_t from = 1; from < match.size(); ++from) {
    for (const Step& step : match[from]) ahead[4 * from + step.event] += step.chance;
  }
  for (double gap = 2;;) {
    for (int round = 0; round < stage; ++round) {
      HWY_DYNAMIC_DISPATCH(advance_one_round)(match, ahead.get(), further.get());
      ahead.swap(further);
    }
    std::vector<double> low(ahead.get(), ahead.get() + 4);
    std::vector<double> high = low;
    for (std::size_t i = 0; i < size; ++i) {
      low[i % 4] = std::min(low[i % 4], ahead[i]);
      high[i % 4] = std::max(high[i % 4], ahead[i]);
    }
    const double before = std::exchange(gap, 0);
    for (std::size_t event = 0; event < 4; ++event) {
      gap = std::max(gap, high[event] - low[event]);
      if (low[event] < 1e-14) low[event] = 0;
    }
    if (gap > 0.8 * before) return {};
    if (gap < 1e-13) return low;
  }
}

}  // namespace tourney::host
#endif
