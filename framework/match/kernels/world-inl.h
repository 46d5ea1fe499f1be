// The part of kernels.cpp that steps a game with states, turns, shocks or signals.

inline void draw_words(const uint64_t* keys, size_t lanes, uint64_t word, uint64_t* words) {
  for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d64)) {
    hn::Store(tourney::HWY_NAMESPACE::random_words(d64, keys + lane, word), d64, words + lane);
  }
}

inline void draw_bytes(const uint64_t* keys, size_t lanes, uint64_t word, size_t stride,
                       uint8_t* bytes) {
  constexpr size_t block = TOURNEY_LANE_BLOCK;
  HWY_ALIGN uint64_t words[block] = {};
  for (size_t first = 0; first < lanes; first += block) {
    draw_words(keys + first, std::min(block, lanes - first), word, words);
    store_byte_rows(words, 8, stride, bytes + first);
  }
}

/// table[index], from each of `count` tables that lie end to end and have `parts` times sixteen
/// bytes.
template <size_t count, class V>
HWY_INLINE auto look_up_vectors(const uint8_t* tables, size_t parts, V index) {
  const auto within = hn::And(index, all<uint8_t>(15));
  const auto read = [&](size_t table, size_t part) HWY_ATTR {
    return tourney::HWY_NAMESPACE::look_up_bytes(Tag<uint8_t>(),
                                                 tables + 16 * (table * parts + part), within);
  };
  std::array<V, count> found{};
  for (size_t i = 0; i < count; ++i) found[i] = read(i, 0);
  auto start = hn::Xor(index, within);
  for (size_t part = 1; part < parts; ++part) {
    const auto here = hn::Eq(start, all<uint8_t>(16));
    start = hn::Sub(start, all<uint8_t>(16));
    for (size_t i = 0; i < count; ++i) found[i] = hn::IfThenElse(here, read(i, part), found[i]);
  }
  return found;
}

template <class V>
HWY_INLINE V look_up_vector(const uint8_t* table, size_t parts, V index) {
  return look_up_vectors<1>(table, parts, index)[0];
}

/// Calls `use(count)`, with a constant in the usual case that it is 1.
template <class Use>
HWY_INLINE void often_one(size_t count, Use use) {
  count == 1 ? use(std::integral_constant<size_t, 1>()) : use(count);
}

template <class Index>
void look_up(std::span<const uint8_t> table, const void* indices, size_t lanes, uint8_t* out) {
  const auto* const index = static_cast<const Index*>(indices);
  if constexpr (sizeof(Index) == 1) {
    const Tag<uint8_t> d;
    often_one(table.size() / 16, [=](auto parts) HWY_ATTR {
      for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
        hn::Store(look_up_vector(table.data(), parts, hn::Load(d, index + lane)), d, out + lane);
      }
    });
  } else {
#pragma GCC unroll 8
    for (size_t lane = 0; lane < lanes; ++lane) out[lane] = table[index[lane]];
  }
}

inline void follow_edges(std::span<const uint8_t> next, std::span<const uint32_t> actions,
                         const uint8_t* const* moves, size_t lanes, uint8_t* states) {
  const Tag<uint8_t> d;
  const auto follow = [=](auto edge_of) HWY_ATTR {
    often_one(next.size() / 16, [=](auto parts) HWY_ATTR {
      for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
        const auto edge = edge_of(hn::Load(d, states + lane), lane);
        hn::Store(look_up_vector(next.data(), parts, edge), d, states + lane);
      }
    });
  };
  if (actions.size() == 2 && actions[0] == 2 && actions[1] == 2) {
    return follow([=, own = moves[0], other = moves[1]](auto state, size_t lane) HWY_ATTR {
      return times_plus(times_plus(state, 2, hn::LoadU(d, own + lane)), 2,
                        hn::LoadU(d, other + lane));
    });
  }
  follow([=](auto edge, size_t lane) HWY_ATTR {
    for (size_t player = 0; player < actions.size(); ++player)
      edge = times_plus(edge, actions[player], hn::LoadU(d, moves[player] + lane));
    return edge;
  });
}

/// Looks up the two halves of each value apart, since a vector holds twice as many of those. The
/// indices are spread so that joining the halves stays within blocks of sixteen bytes.
template <class Index>
void shuffle_reals(std::span<const double> table, const Index* index, size_t lanes, double* out) {
  const Tag<uint32_t> d;
  constexpr size_t width = hn::MaxLanes(d);
  HWY_ALIGN uint32_t halves[2 * width] = {};
  std::memcpy(halves, table.data(), table.size_bytes());
  hn::Vec<decltype(d)> low;
  hn::Vec<decltype(d)> high;
  hn::LoadInterleaved2(d, halves, low, high);
  // Each block takes two lanes of the first half, and the same two of the second.
  const auto spread = narrowed<uint32_t>(
      [](size_t i) { return 0x80808000 + i / 4 * 2 + i % 2 + i / 2 % 2 * width / 2; });
  for (size_t lane = 0; lane < lanes; lane += width) {
    uint64_t eight = 0;
    std::memcpy(&eight, index + lane, sizeof eight);
    const auto bytes = width == 8 ? hn::BitCast(d, hn::Set(d64, eight))
                                  : hn::BitCast(d, hn::LoadDup128(Tag<uint8_t>(), index + lane));
    const auto at = hn::IndicesFromVec(d, hn::TableLookupBytesOr0(bytes, spread));
    const auto lows = hn::TableLookupLanes(low, at);
    const auto highs = hn::TableLookupLanes(high, at);
    auto* const words = reinterpret_cast<uint32_t*>(out + lane);
    // Unqualified, since the scalar target has neither function.
    hn::StoreU(InterleaveLower(d, lows, highs), d, words);
    hn::StoreU(InterleaveUpper(d, lows, highs), d, words + width);
  }
}

template <class Index>
void look_up_reals(std::span<const double> table, const void* indices, size_t lanes, double* out) {
  const auto* const index = static_cast<const Index*>(indices);
  if constexpr (sizeof(Index) == 1 && hn::MaxLanes(Tag<uint32_t>()) >= 8) {
    if (table.size() <= hn::Lanes(Tag<uint32_t>())) return shuffle_reals(table, index, lanes, out);
  }
#pragma GCC unroll 8
  for (size_t lane = 0; lane < lanes; ++lane) out[lane] = table[index[lane]];
}

/// With `narrow`, events fit a byte and are numbered in this pass.
template <bool narrow, bool two_by_two, bool turns>
void take_moves(const WorldRows& given, size_t lanes, uint8_t* outcomes, uint8_t* events) {
  const Tag<uint8_t> d;
  const WorldRows rows = given;
  const size_t seats = two_by_two ? 2 : rows.actions.size();
  const size_t parts = rows.movers.size() / seats / 16;
  for (size_t lane = 0; lane < hwy::RoundUpTo(lanes, TOURNEY_LANE_BLOCK); lane += hn::Lanes(d)) {
    const auto state = hn::Load(d, rows.next_states + lane);
    hn::Store(state, d, rows.states + lane);
    auto outcome = hn::Zero(d);
    for (size_t seat = 0, at = lane; seat < seats; ++seat, at += rows.stride) {
      auto move = hn::Load(d, rows.executed + at);
      if constexpr (turns) {
        const auto moving = look_up_vector(&rows.movers[16 * parts * seat], parts, state);
        move = hn::IfThenElse(hn::Eq(moving, hn::Zero(d)), hn::Load(d, rows.standing + at), move);
      }
      hn::Store(move, d, rows.standing + at);
      if constexpr (narrow)
        outcome = times_plus(outcome, two_by_two ? 2 : rows.actions[seat], move);
    }
    if constexpr (narrow) {
      const auto context = times_plus(state, rows.shock_count, hn::Load(d, rows.shocks + lane));
      hn::Store(outcome, d, outcomes + lane);
      hn::Store(times_plus(context, two_by_two ? 4 : rows.outcome_count, outcome), d,
                events + lane);
    }
  }
}

template <class Outcome, class Event, bool two_by_two>
void number_events(const WorldRows& rows, size_t lanes, void* outcomes, void* events) {
  constexpr bool narrow = sizeof(Event) == 1;
  const auto take = rows.movers.empty() ? take_moves<narrow, two_by_two, false>
                                        : take_moves<narrow, two_by_two, true>;
  take(rows, lanes, static_cast<uint8_t*>(outcomes), static_cast<uint8_t*>(events));
  if constexpr (!narrow) {
    execute<Outcome, two_by_two, false>(
        {rows.actions, rows.stride, rows.standing, rows.standing, nullptr, 0}, lanes, outcomes);
    if (events == outcomes) return;
    const auto shocks = static_cast<uint16_t>(rows.shock_count);
    const auto count = static_cast<uint16_t>(rows.outcome_count);
    const uint8_t* const state = rows.states;
    const uint8_t* const shock = rows.shocks;
    const auto* const outcome = static_cast<const Outcome*>(outcomes);
    auto* HWY_RESTRICT const event = static_cast<uint16_t*>(events);
    for (size_t lane = 0; lane < hwy::RoundUpTo(lanes, TOURNEY_LANE_BLOCK); ++lane) {
      event[lane] =
          static_cast<uint16_t>((state[lane] * shocks + shock[lane]) * count + outcome[lane]);
    }
  }
}

inline size_t find_byte(const uint8_t* bytes, size_t lanes, uint8_t value, uint32_t* found) {
  const Tag<uint8_t> d;
  size_t count = 0;
  // Few vectors have one, so a branch on each would often be mispredicted.
  for (size_t first = 0; first < lanes; first += 64 * hn::Lanes(d)) {
    uint64_t masks[64];
    uint64_t marked = 0;
    for (size_t i = 0, lane = first; i < 64 && lane < lanes; ++i, lane += hn::Lanes(d)) {
      uint64_t mask = 0;
      hn::StoreMaskBits(d, hn::Eq(hn::Load(d, bytes + lane), all<uint8_t>(value)),
                        reinterpret_cast<uint8_t*>(&mask));
      masks[i] = mask;
      marked |= uint64_t{mask != 0} << i;
    }
    for (; marked != 0; marked &= marked - 1) {
      const size_t i = std::countr_zero(marked);
      for (uint64_t mask = masks[i]; mask != 0; mask &= mask - 1) {
        found[count++] = static_cast<uint32_t>(first + i * hn::Lanes(d) + std::countr_zero(mask));
      }
    }
  }
  return count;
}

inline void pick(const Cuts& cuts, const uint8_t* indices, const uint8_t* bytes, size_t lanes,
                 uint8_t* out) {
  const Tag<uint8_t> d;
  const uint8_t* const tables = cuts.tables;
  const auto pick_with = [=](auto parts, auto layers) HWY_ATTR {
    for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
      const auto index = hn::Load(d, indices + lane);
      const auto byte = hn::Load(d, bytes + lane);
      auto picked = look_up_vector(tables, parts, index);
      for (size_t layer = 0; layer < layers; ++layer) {
        const auto [cut, option] =
            look_up_vectors<2>(tables + 16 * parts * (1 + 2 * layer), parts, index);
        const auto tied = hn::AndNot(hn::Eq(option, picked), hn::Eq(byte, cut));
        picked = hn::IfThenElse(hn::Eq(hn::Min(byte, cut), byte), picked, option);
        picked = hn::Or(picked, hn::VecFromMask(d, tied));
      }
      hn::Store(picked, d, out + lane);
    }
  };
  often_one(cuts.width / 16, [&](auto parts) HWY_ATTR {
    often_one(cuts.layers, [&](auto layers) HWY_ATTR { pick_with(parts, layers); });
  });
}
