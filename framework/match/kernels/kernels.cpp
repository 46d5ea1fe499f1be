#include "match/kernels/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <tourney/abi.h>
#include <tourney/lanes-inl.h>
#include <tourney/random-inl.h>

HWY_BEFORE_NAMESPACE();
namespace tourney::host::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// No vector runs past the ABI's padding.
template <class T>
using Tag = hn::CappedTag<T, TOURNEY_LANE_BLOCK / sizeof(T)>;
constexpr Tag<uint64_t> d64;

#include "match/kernels/count-inl.h"
#include "match/kernels/play-inl.h"
#include "match/kernels/tally-inl.h"
#include "match/kernels/timeline-inl.h"
#include "match/kernels/world-inl.h"

template <class Outcome, bool two_by_two>
Kernels kernels_for(const Layout& layout) {
  const bool narrow_events = outcome_bytes(layout.events) == 1;
  return {draw_noise,
          draw_flips,
          execute_for<Outcome, two_by_two>,
          narrow_events ? number_events<Outcome, Outcome, two_by_two>
                        : number_events<Outcome, uint16_t, two_by_two>,
          draw_words,
          draw_bytes,
          narrow_events ? look_up<uint8_t> : look_up<uint16_t>,
          narrow_events ? look_up_reals<uint8_t> : look_up_reals<uint16_t>,
          follow_edges,
          pick,
          find_byte,
          narrow_events ? count_outcomes<uint8_t> : count_outcomes<uint16_t>,
          count_replies,
          follow_runs<Outcome>,
          find_periods<Outcome>,
          count_timeline,
          count_timeline_replies,
          follow_timeline_runs,
          layout.events == layout.outcomes ? judge<true> : judge<false>,
          add_histogram,
          add_sums,
          add_products,
          add_state_products,
          weigh};
}

Kernels choose(const Layout& layout) {
  if (layout.two_by_two) return kernels_for<uint8_t, true>(layout);
  if (outcome_bytes(layout.outcomes) == 1) return kernels_for<uint8_t, false>(layout);
  return kernels_for<uint16_t, false>(layout);
}

int64_t this_target() { return HWY_TARGET; }

}  // namespace tourney::host::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tourney::host::kernels {

HWY_EXPORT(choose);
HWY_EXPORT(this_target);

Kernels Kernels::for_game(const Layout& layout) { return HWY_DYNAMIC_DISPATCH(choose)(layout); }
std::int64_t Kernels::target() { return HWY_DYNAMIC_DISPATCH(this_target)(); }

}  // namespace tourney::host::kernels
#endif
