// The part of kernels.cpp that turns the players' moves into outcomes.

/// Writes a block of lanes' words as the first `count` of eight rows, the lowest byte first.
HWY_INLINE void store_byte_rows(const uint64_t* words, size_t count, size_t stride, uint8_t* out) {
  constexpr size_t block = TOURNEY_LANE_BLOCK;
  HWY_ALIGN uint8_t rows[8][block];
  // The compiler turns this transposition into shuffles.
  const auto* const bytes = reinterpret_cast<const uint8_t*>(words);
  for (size_t i = 0; i < block; ++i) {
#pragma GCC unroll 8
    for (size_t row = 0; row < 8; ++row) rows[row][i] = bytes[8 * i + row];
  }
  for (size_t row = 0; row < count; ++row) std::memcpy(out + row * stride, rows[row], block);
}

inline void draw_noise(const uint64_t* keys, size_t lanes, uint64_t block, size_t rounds,
                       uint64_t threshold, size_t stride, uint8_t* marks) {
  constexpr size_t chunk = 256;
  HWY_ALIGN uint64_t flips[chunk];
  for (size_t first = 0; first < lanes; first += chunk) {
    const size_t count = std::min(chunk, lanes - first);
    std::fill(flips + count, flips + hwy::RoundUpTo(count, TOURNEY_LANE_BLOCK), 0);
    tourney::HWY_NAMESPACE::random_flips(d64, keys + first, count, block, threshold,
                                         UINT64_MAX >> (64 - rounds), flips);
    for (size_t lane = 0; lane < count; lane += TOURNEY_LANE_BLOCK)
      store_byte_rows(flips + lane, (rounds + 7) / 8, stride, marks + first + lane);
  }
}

inline void draw_flips(std::span<const uint64_t> keys, uint64_t threshold, uint64_t* flips) {
  tourney::HWY_NAMESPACE::random_flips(d64, keys.data(), keys.size(), 0, threshold, UINT64_MAX,
                                       flips);
}

template <class D>
HWY_INLINE auto with_noise(D d, hn::Vec<D> move, hn::Vec<D> noise, uint8_t bit, uint8_t actions) {
  if (bit != 0) return hn::Xor(move, hn::Min(hn::And(noise, hn::Set(d, bit)), hn::Set(d, 1)));
  // The shifted move wraps round the actions. The sum could overflow a byte, so the test compares
  // the distance to the wrap instead.
  const auto back = hn::Sub(hn::Set(d, actions), noise);
  const auto wraps = hn::Eq(hn::Max(move, back), move);
  return hn::IfThenElse(wraps, hn::Sub(move, back), hn::Add(move, noise));
}

/// Multiplies by repeated doubling, since vectors of bytes have no multiplication.
template <class V>
HWY_INLINE V times_plus(V value, unsigned factor, V sum) {
  for (; factor > 1; factor /= 2, value = hn::Add(value, value)) {
    if (factor % 2 != 0) sum = hn::Add(sum, value);
  }
  return hn::Add(sum, value);
}

/// A block of moves that repeats the first few. Those may have been stored one by one, and a wider
/// load would have to wait for such stores.
template <class Few, class D>
HWY_INLINE auto repeat_first(D d, const uint8_t* moves) {
  Few first = 0;
  std::memcpy(&first, moves, sizeof first);
  return hn::BitCast(d, hn::Set(hn::Repartition<Few, D>(), first));
}

/// `Few` is void, or an integer that holds the moves of all lanes.
template <class Outcome, bool two_by_two, bool noisy, class Few = void>
bool execute(const Moves& given, size_t lanes, void* outcomes) {
  const Tag<Outcome> d;
  const hn::Rebind<uint8_t, decltype(d)> bytes;
  const Moves moves = given;
  const size_t seats = two_by_two ? 2 : moves.actions.size();
  constexpr bool few = !std::is_void_v<Few> && hn::MaxLanes(d) > 1;
  const size_t padded = hwy::RoundUpTo(few ? 1 : lanes, TOURNEY_LANE_BLOCK);
  auto excess = hn::Zero(bytes);
  for (size_t lane = 0; lane < padded; lane += hn::Lanes(d)) {
    auto outcome = hn::Zero(d);
    for (size_t seat = 0, at = lane; seat < seats; ++seat, at += moves.stride) {
      const uint8_t actions = two_by_two ? 2 : moves.actions[seat];
      auto move = hn::Load(bytes, moves.intended + at);
      if constexpr (few) {
        move = repeat_first<Few>(bytes, moves.intended + seat * moves.stride);
        hn::Store(move, bytes, moves.intended + at);
      }
      excess = hn::Or(excess, hn::SaturatedSub(move, hn::Set(bytes, actions - 1)));
      if constexpr (noisy) {
        move = with_noise(bytes, move, hn::Load(bytes, moves.noise + at), moves.noise_bit, actions);
        hn::Store(move, bytes, moves.executed + at);
      }
      if constexpr (sizeof(Outcome) == 1) {
        outcome = times_plus(outcome, actions, move);
      } else {
        outcome = hn::Add(hn::Mul(outcome, hn::Set(d, actions)), hn::PromoteTo(d, move));
      }
    }
    hn::Store(outcome, d, static_cast<Outcome*>(outcomes) + lane);
  }
  return hn::AllTrue(bytes, hn::Eq(excess, hn::Zero(bytes)));
}

/// Fills a block with four moves over and over, so that its spare lanes hold legal ones.
HWY_INLINE void fill_block(uint32_t moves, uint8_t* block) {
  const Tag<uint32_t> d;
  for (size_t i = 0; i < TOURNEY_LANE_BLOCK / 4; i += hn::Lanes(d))
    hn::Store(hn::Set(d, moves), d, reinterpret_cast<uint32_t*>(block) + i);
}

/// `execute` for a few lanes of a 2x2 game. Each move takes a branch of its own, so that the
/// processor guesses it, and goes on to the next round before the players have decided.
template <bool noisy, size_t lanes>
bool execute_few(const Moves& given, size_t /*lanes*/, void* outcomes) {
  const Moves moves = given;
  uint32_t joint = 0;
#pragma GCC unroll 2
  for (size_t seat = 0; seat < 2; ++seat) {
    const size_t at = seat * moves.stride;
    uint32_t intended = 0;
    uint32_t executed = 0;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < lanes; ++lane) {
      const uint32_t move = moves.intended[at + lane];
      if (move > 1) return false;
      intended |= move << (8 * lane);
      if ((move != 0) == (noisy && (moves.noise[at + lane] & moves.noise_bit) != 0)) continue;
      executed |= 1U << (8 * lane);
      HWY_FENCE;
    }
    if (noisy) fill_block(intended, moves.intended + at);
    fill_block(executed, moves.executed + at);
    joint = 2 * joint + executed;
  }
  std::memcpy(outcomes, &joint, sizeof joint);
  return true;
}

template <class Outcome, bool two_by_two>
Kernels::Execute execute_for(bool noisy, size_t lanes) {
  const auto with = [=]<class Few>() -> Kernels::Execute {
    return noisy ? execute<Outcome, two_by_two, true, Few>
                 : execute<Outcome, two_by_two, false, Few>;
  };
  if (two_by_two && lanes == 1) return noisy ? execute_few<true, 1> : execute_few<false, 1>;
  if (two_by_two && lanes == 2) return noisy ? execute_few<true, 2> : execute_few<false, 2>;
  if (two_by_two && lanes == 3) return noisy ? execute_few<true, 3> : execute_few<false, 3>;
  if (lanes == 1) return with.template operator()<uint8_t>();
  if (lanes <= 8) return with.template operator()<uint64_t>();
  return with.template operator()<void>();
}
