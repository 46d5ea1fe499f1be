#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "match/kernels/kernels.hpp"

namespace tourney::host {

/// The rounds of a match that are not simulated: `outcomes`, over and over, from `start`.
struct Cycle {
  std::span<const std::uint16_t> outcomes;
  std::uint64_t start = 0;

  /// Calls `add(step, times)` with how often each step of the cycle falls in [from, to).
  template <class Add>
  void share(std::uint64_t from, std::uint64_t to, Add add) const {
    if (to <= start || to <= from) return;
    const std::uint64_t period = outcomes.size();
    const std::uint64_t before = from > start ? from - start : 0;
    const std::uint64_t laps = (to - start) / period - before / period;
    const std::uint64_t early = before % period;
    const std::uint64_t late = (to - start) % period;
    for (std::uint64_t step = 0; step < period; ++step) {
      add(step, laps + (step < late ? 1 : 0) - (step < early ? 1 : 0));
    }
  }
};

/// The run of equal outcomes in one lane, with the members of `kernels::Runs`.
struct OutcomeRun {
  std::uint16_t previous;
  std::uint16_t length;
  std::uint16_t dominant;
  std::uint64_t since;

  /// Follows the cycle up to round `end`, in a time that does not depend on it.
  void follow(const Cycle& cycle, std::uint64_t end) {
    const std::uint64_t period = cycle.outcomes.size();
    if (period == 1 && cycle.outcomes[0] == dominant) return;
    // After one period and one takeover, every period changes the run in the same way. So two
    // periods are stepped through, and the rest are added at once.
    const std::uint64_t known = std::min(end, cycle.start + 2 * period + kernels::takeover);
    step(cycle, cycle.start, known);
    const std::uint64_t leap = (end - known) / period * period;
    if (since + kernels::takeover + period > known) since += leap;
    step(cycle, known + leap, end);
  }

 private:
  void step(const Cycle& cycle, std::uint64_t from, std::uint64_t to) {
    std::size_t place = (from - cycle.start) % cycle.outcomes.size();
    for (std::uint64_t round = from; round < to; ++round) {
      const std::uint16_t outcome = cycle.outcomes[place];
      place = place + 1 == cycle.outcomes.size() ? 0 : place + 1;
      length = outcome == previous ? length + 1 : 1;
      previous = outcome;
      if (length != kernels::takeover || outcome == dominant) continue;
      dominant = outcome;
      since = round + 1 - kernels::takeover;
    }
  }
};

}  // namespace tourney::host
