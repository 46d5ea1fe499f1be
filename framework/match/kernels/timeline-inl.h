// The part of kernels.cpp that reads the outcomes of one match. A vector holds consecutive rounds.

/// The rounds for which `test(the round's address)` gives a true mask.
template <class Test>
HWY_INLINE size_t count_rounds(std::span<const uint8_t> outcomes, Test test) {
  const Tag<uint8_t> d;
  size_t count = 0;
  size_t round = 0;
  for (; round + hn::Lanes(d) <= outcomes.size(); round += hn::Lanes(d))
    count += hn::CountTrue(d, test(outcomes.data() + round));
  const auto rest = hn::FirstN(d, outcomes.size() - round);
  return count + hn::CountTrue(d, hn::And(rest, test(outcomes.data() + round)));
}

inline void count_timeline(std::span<const uint8_t> outcomes, size_t kinds, size_t stride,
                           uint64_t* counts) {
  const Tag<uint8_t> d;
  if (kinds > hn::Lanes(d)) {
    for (const size_t outcome : outcomes) ++counts[outcome * stride];
    return;
  }
  for (size_t kind = 0; kind < kinds; ++kind) {
    counts[kind * stride] += count_rounds(outcomes, [&](const uint8_t* round) HWY_ATTR {
      return hn::Eq(hn::LoadU(d, round), all<uint8_t>(kind));
    });
  }
}

inline void count_timeline_replies(std::span<const uint8_t> outcomes, size_t stride,
                                   uint64_t* counts) {
  const Tag<uint8_t> d;
  for (size_t row = 0; row < 8; ++row) {
    counts[row * stride] += count_rounds(outcomes, [&](const uint8_t* round) HWY_ATTR {
      const auto defected = hn::TestBit(hn::LoadU(d, round), all<uint8_t>(2 - row % 2));
      return hn::AndNot(defected, hn::Eq(hn::LoadU(d, round - 1), all<uint8_t>(row / 2)));
    });
  }
}

inline void follow_timeline_runs(std::span<const uint8_t> outcomes, uint64_t first_round,
                                 uint16_t& dominant, uint64_t& since) {
  const Tag<uint8_t> d;
  const uint8_t* const first = outcomes.data();
  const auto count = static_cast<ptrdiff_t>(outcomes.size());
  const auto width = static_cast<ptrdiff_t>(hn::Lanes(d));
  // The rounds from `at` on that end a long enough run.
  const auto long_runs = [&](ptrdiff_t at) HWY_ATTR {
    const auto last = hn::LoadU(d, first + at);
    auto equal = hn::FirstN(d, std::min(width, count - at));
    for (ptrdiff_t back = 1; back < takeover; ++back)
      equal = hn::And(equal, hn::Eq(last, hn::LoadU(d, first + at - back)));
    return equal;
  };
  // Only the last takeover matters. It follows the last vector with a long run of another outcome
  // than the one that is dominant at the end, so the search starts there.
  ptrdiff_t at = (count - 1) / width * width;
  for (size_t later = UINT8_MAX; at > 0; at -= width) {
    const auto runs = long_runs(at);
    if (hn::AllFalse(d, runs)) continue;
    if (later == UINT8_MAX) later = first[at + hn::FindFirstTrue(d, runs)];
    if (!hn::AllFalse(d, hn::AndNot(hn::Eq(hn::LoadU(d, first + at), all<uint8_t>(later)), runs)))
      break;
  }
  while (at < count) {
    const auto same = hn::Eq(hn::LoadU(d, first + at), all<uint8_t>(dominant));
    const ptrdiff_t found = hn::FindFirstTrue(d, hn::AndNot(same, long_runs(at)));
    if (found < 0) {
      at += width;
      continue;
    }
    at += found;
    dominant = first[at];
    since = first_round + at + 1 - takeover;
  }
}
