// The part of kernels.cpp that turns the players' moves into outcomes.

inline void draw_noise(const uint64_t* keys, size_t lanes, uint64_t block, size_t rounds,
                       uint64_t threshold, size_t stride, uint8_t* marks) {
  constexpr size_t chunk = 256;
  HWY_ALIGN uint64_t flips[chunk] = {};
  const Tag<uint8_t> bytes;
  for (size_t first = 0; first < lanes; first += chunk) {
    const size_t count = std::min(chunk, lanes - first);
    tourney::HWY_NAMESPACE::random_flips(d64, keys + first, count, block, threshold,
                                         UINT64_MAX >> (64 - rounds), flips);
    for (size_t row = 0; 8 * row < rounds; ++row) {
      uint8_t* const out = marks + row * stride + first;
      for (size_t lane = 0; lane < count; lane += hn::Lanes(bytes)) {
        hn::Store(narrowed<uint8_t>([&](size_t i) { return flips[lane + i] >> (8 * row); }), bytes,
                  out + lane);
      }
    }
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

template <class Outcome, bool two_by_two, bool noisy>
bool execute(const Moves& given, size_t lanes, void* outcomes) {
  const Tag<Outcome> d;
  const hn::Rebind<uint8_t, decltype(d)> bytes;
  const Moves moves = given;
  const size_t seats = two_by_two ? 2 : moves.actions.size();
  const size_t padded = hwy::RoundUpTo(lanes, TOURNEY_LANE_BLOCK);
  auto excess = hn::Zero(bytes);
  for (size_t lane = 0; lane < padded; lane += hn::Lanes(d)) {
    auto outcome = hn::Zero(d);
    for (size_t seat = 0, at = lane; seat < seats; ++seat, at += moves.stride) {
      const uint8_t actions = two_by_two ? 2 : moves.actions[seat];
      auto move = hn::Load(bytes, moves.intended + at);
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
