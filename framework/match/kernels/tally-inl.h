// The part of kernels.cpp that adds finished matches to a tally.

constexpr hn::RebindToSigned<decltype(d64)> longs;
constexpr hn::Rebind<uint16_t, decltype(d64)> shorts;

HWY_INLINE auto load_counts(const uint64_t* counts) {
  return hn::BitCast(longs, hn::Load(d64, counts));
}

template <class V>
HWY_INLINE void store_shorts(V values, uint16_t* out) {
  hn::StoreU(hn::TruncateTo(shorts, hn::BitCast(d64, values)), shorts, out);
}

HWY_INLINE void find_winner(const Layout& layout, const MatchEndings& v, size_t lane) {
  const hn::Rebind<double, decltype(d64)> d;
  // Converts a count to a double: it is below 2^52, so it can be written into the mantissa of 2^52,
  // which is then subtracted.
  const auto magic = hn::Set(d, 0x1p52);
  auto leader = hn::Zero(longs);
  auto best = hn::Zero(d);
  auto second = hn::Set(d, std::numeric_limits<double>::lowest());
  auto size = hn::Zero(d);
  for (size_t seat = 1; seat < layout.seats; ++seat) {
    const double* const leads = layout.leads[seat].data();
    auto total = hn::Zero(d);
    for (const size_t event : v.events) {
      const auto rounds = hn::Load(d64, v.whole + event * v.stride + lane);
      const auto count = hn::Sub(hn::Or(hn::BitCast(d, rounds), magic), magic);
      const auto term = hn::Mul(count, hn::Set(d, leads[event]));
      total = hn::Add(total, term);
      size = hn::Add(size, hn::Abs(term));
    }
    leader =
        hn::IfThenElse(hn::RebindMask(longs, hn::Gt(total, best)), hn::Set(longs, seat), leader);
    second = hn::Max(second, hn::Min(best, total));
    best = hn::Max(best, total);
  }
  // A gap within the rounding of the sums is a tie.
  const auto tied = hn::Le(hn::Sub(best, second), hn::Mul(size, hn::Set(d, 0x1p-49)));
  store_shorts(hn::IfThenElse(hn::RebindMask(longs, tied), hn::Set(longs, layout.seats), leader),
               v.winner + lane);
}

/// The rounds of an outcome, in all states and under all shocks. In a `plain` game it is an event.
template <bool plain>
HWY_INLINE auto rounds_of(size_t outcome, size_t outcomes, size_t events, const uint64_t* counts,
                          size_t stride) {
  auto rounds = load_counts(counts + outcome * stride);
  for (size_t event = outcome + outcomes; !plain && event < events; event += outcomes) {
    rounds = hn::Add(rounds, load_counts(counts + event * stride));
  }
  return rounds;
}

template <bool plain>
HWY_INLINE void find_ending(size_t outcomes, size_t events, const MatchEndings& v, size_t lane) {
  auto window = hn::Zero(longs);
  auto most = hn::Zero(longs);
  auto ending = hn::Zero(longs);
  for (const size_t outcome : plain ? v.events : v.events.first(outcomes)) {
    const auto count = rounds_of<plain>(outcome, outcomes, events, v.final + lane, v.stride);
    const auto more = hn::Gt(count, most);
    ending = hn::IfThenElse(more, hn::Set(longs, outcome), ending);
    most = hn::IfThenElse(more, count, most);
    window = hn::Add(window, count);
  }
  const auto unsettled = hn::Lt(window, hn::ShiftLeft<2>(hn::Sub(window, most)));
  store_shorts(hn::IfThenElse(unsettled, hn::Set(longs, outcomes), ending), v.ending + lane);

  const hn::Rebind<int32_t, decltype(d64)> ints;
  const auto dominant =
      hn::PromoteTo(longs, hn::PromoteTo(ints, hn::LoadU(shorts, v.runs.dominant + lane)));
  const auto start = hn::IfThenElse(hn::Eq(dominant, ending), load_counts(v.runs.since + lane),
                                    load_counts(v.final_start + lane));
  const auto round = hn::IfThenZeroElse(unsettled, hn::Add(start, hn::Set(longs, 1)));
  hn::Store(hn::BitCast(d64, round), d64, v.settle_round + lane);
}

template <bool plain>
void judge(const Layout& layout, const MatchEndings& given, size_t first, size_t end) {
  const MatchEndings v = given;
  for (size_t lane = first - first % hn::Lanes(d64); lane < end; lane += hn::Lanes(d64)) {
    find_winner(layout, v, lane);
    find_ending<plain>(layout.outcomes, layout.events, v, lane);
    if (!layout.dilemma) continue;
    // [seat]: the rounds in which it alone cooperated.
    const std::array alone{rounds_of<plain>(1, 4, layout.events, v.whole + lane, v.stride),
                           rounds_of<plain>(2, 4, layout.events, v.whole + lane, v.stride)};
    for (size_t seat = 0; seat < 2; ++seat) {
      const auto worse = hn::RebindMask(d64, hn::Lt(alone[seat], alone[1 - seat]));
      hn::Store(hn::IfThenZeroElse(worse, hn::Set(d64, 1)), d64,
                v.good_partner + seat * v.stride + lane);
    }
  }
}

// The compiler vectorises these plain loops for each instruction set.
inline void add_histogram(std::span<const uint16_t> values, size_t bins, Count* cells) {
  if (values.size() < 4 * bins) {
    for (const size_t value : values) cells[std::min(value, bins - 1)] += value < bins ? 1 : 0;
    return;
  }
  for (uint16_t bin = 0; bin != bins; ++bin) {
    uint16_t count = 0;
    for (const uint16_t value : values) count += value == bin ? 1 : 0;
    cells[bin] += count;
  }
}

inline void add_sums(const Counts& given, Count* cells) {
  const Counts counts = given;
  for (size_t row = 0; row < counts.rows; ++row) {
    uint64_t sum = 0;
    for (const uint64_t count : std::span(counts.first + row * counts.stride, counts.lanes))
      sum += count;
    cells[row] += sum;
  }
}

HWY_INLINE int64_t sum_of_products(const uint64_t* left, const uint64_t* right, size_t lanes) {
  const Tag<int32_t> halves;
  auto sums = hn::Zero(longs);
  size_t lane = 0;
  for (; lane + hn::Lanes(d64) <= lanes; lane += hn::Lanes(d64)) {
    sums = hn::Add(sums, hn::MulEven(hn::BitCast(halves, hn::LoadU(d64, left + lane)),
                                     hn::BitCast(halves, hn::LoadU(d64, right + lane))));
  }
  auto sum = static_cast<uint64_t>(hn::GetLane(hn::SumOfLanes(longs, sums)));
  for (; lane < lanes; ++lane) sum += left[lane] * right[lane];
  return static_cast<int64_t>(sum);
}

inline void add_products(const Counts& given, Count* cells) {
  const Counts counts = given;
  for (size_t i = 0; i < counts.rows; ++i) {
    for (size_t j = 0; j <= i; ++j) {
      *cells++ += sum_of_products(counts.first + i * counts.stride,
                                  counts.first + j * counts.stride, counts.lanes);
    }
  }
}

inline void add_state_products(const Counts& given, size_t states, const uint64_t* rounds,
                               bool narrow, uint64_t* HWY_RESTRICT sums, Count* cells) {
  const Counts counts = given;
  const uint64_t* row = counts.first;
  for (size_t state = 0; state < states; ++state, cells += 2) {
    std::fill_n(sums, counts.lanes, 0);
    for (size_t left = counts.rows / states; left > 0; --left, row += counts.stride) {
      for (size_t lane = 0; lane < counts.lanes; ++lane) sums[lane] += row[lane];
    }
    if (narrow) {
      cells[0] += sum_of_products(sums, sums, counts.lanes);
      cells[1] += sum_of_products(sums, rounds, counts.lanes);
      continue;
    }
    for (size_t lane = 0; lane < counts.lanes; ++lane) {
      cells[0] += Count{sums[lane]} * sums[lane];
      cells[1] += Count{sums[lane]} * rounds[lane];
    }
  }
}

/// Adds four events to every feature, so that a feature is read and written once for all four.
template <bool narrow>
void weigh_four(const std::array<const int64_t*, 4> steps,
                const std::array<const uint64_t*, 4> rows, size_t count, size_t stride,
                size_t first, size_t end, uint64_t* features) {
  const Tag<int32_t> halves;
  for (size_t i = 0; i < count; ++i, features += stride) {
    std::array<hn::Vec<decltype(d64)>, 4> step{};
    for (size_t e = 0; e < 4; ++e) step[e] = hn::Set(d64, static_cast<uint64_t>(steps[e][i]));
    for (size_t lane = first; lane < end; lane += hn::Lanes(d64)) {
      auto sum = hn::Load(d64, features + lane);
      for (size_t e = 0; e < 4; ++e) {
        const auto rounds = hn::Load(d64, rows[e] + lane);
        sum = hn::Add(sum, narrow ? hn::BitCast(d64, hn::MulEven(hn::BitCast(halves, rounds),
                                                                 hn::BitCast(halves, step[e])))
                                  : hn::Mul(rounds, step[e]));
      }
      hn::Store(sum, d64, features + lane);
    }
  }
}

inline void weigh(const Layout& layout, std::span<const uint32_t> events, const uint64_t* counts,
                  size_t stride, size_t first, size_t end, bool narrow, uint64_t* features) {
  const size_t count = layout.features;
  first -= first % hn::Lanes(d64);
  end = hwy::RoundUpTo(end, hn::Lanes(d64));
  // In a sparse game most events occur in one lane, so each vector is weighed apart.
  for (; layout.sparse && end - first > hn::Lanes(d64); first += hn::Lanes(d64)) {
    weigh(layout, events, counts, stride, first, first + hn::Lanes(d64), narrow, features);
  }
  for (size_t i = 0; i < count; ++i)
    std::fill(features + i * stride + first, features + i * stride + end, 0);
  const auto add = narrow ? weigh_four<true> : weigh_four<false>;
  std::array<const int64_t*, 4> steps{};
  std::array<const uint64_t*, 4> rows{};
  size_t held = 0;
  for (const size_t event : events) {
    steps[held] = layout.steps(event);
    rows[held] = counts + event * stride;
    auto any = hn::Zero(d64);
    for (size_t lane = first; lane < end; lane += hn::Lanes(d64))
      any = hn::Or(any, hn::Load(d64, rows[held] + lane));
    held += hn::AllTrue(d64, hn::Eq(any, hn::Zero(d64))) ? 0 : 1;
    if (held < 4) continue;
    add(steps, rows, count, stride, first, end, features);
    held = 0;
  }
  if (held == 0) return;
  std::fill(steps.begin() + held, steps.end(), layout.steps(layout.events));
  std::fill(rows.begin() + held, rows.end(), rows.front());
  add(steps, rows, count, stride, first, end, features);
}
