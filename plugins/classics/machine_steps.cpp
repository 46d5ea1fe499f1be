#include "classics/machine_steps.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "classics/machine_steps.cpp"
#include <hwy/foreach_target.h>
#include <tourney/lanes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace classics::HWY_NAMESPACE {

using namespace tourney::HWY_NAMESPACE;
using tourney::Action;

template <class T>
using StateTag = hn::CappedTag<T, TOURNEY_LANE_BLOCK / sizeof(T)>;

/// table[index]. Most machines fit in a few vectors, and shuffling each is faster than a gather.
template <class D>
HWY_INLINE auto look_up_small(D d, std::span<const hn::TFromD<D>> table, hn::Vec<D> index) {
  if constexpr (hn::MaxLanes(D()) == 1) {
    return hn::Set(d, table[hn::GetLane(index)]);
  } else if constexpr (sizeof table[0] == 1) {
    // Bytes shuffle sixteen at a time.
    const auto within = hn::And(index, hn::Set(d, 15));
    auto picked = look_up_bytes(d, table.data(), within);
    for (std::size_t at = 16; at < table.size(); at += 16) {
      picked = hn::IfThenElse(hn::Eq(hn::Xor(index, within), hn::Set(d, at)),
                              look_up_bytes(d, &table[at], within), picked);
    }
    return picked;
  } else {
    const std::size_t width = hn::Lanes(d);
    if (table.size() > width * width / 2) return hn::GatherIndex(d, table.data(), index);
    const auto within = hn::IndicesFromVec(d, hn::And(index, hn::Set(d, width - 1)));
    auto picked = hn::TableLookupLanes(hn::LoadU(d, table.data()), within);
    for (std::size_t at = width; at < table.size(); at += width) {
      picked = hn::IfThenElse(hn::Lt(index, hn::Set(d, at)), picked,
                              hn::TableLookupLanes(hn::LoadU(d, table.data() + at), within));
    }
    return picked;
  }
}

template <class D>
HWY_INLINE auto load_moves_as(D d, const Action* moves) {
  if constexpr (sizeof(hn::TFromD<D>) == 1) {
    return hn::LoadU(d, moves);
  } else {
    return load_moves(d, moves);
  }
}

template <class T>
void act(const LaneStates::Arrays<T>& arrays, const std::uint64_t* keys, std::uint64_t round,
         std::size_t lanes, Action* HWY_RESTRICT moves) {
  const T* HWY_RESTRICT const current = arrays.current.row();
  if (keys == nullptr) {
    for (std::size_t block = 0; block < lanes; block += TOURNEY_LANE_BLOCK) {
      for (std::size_t i = 0; i < TOURNEY_LANE_BLOCK; ++i)
        moves[block + i] = current[block + i] & defects_bit;
    }
    return;
  }
  const Ints d;
  const std::span thresholds = arrays.thresholds;
  auto undecided = hn::FirstN(d, 0);
  for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
    hn::Vec<Ints> packed;
    if constexpr (sizeof(T) == 1) {
      packed = load_moves(d, current + lane);
    } else {
      packed = hn::Load(d, current + lane);
    }
    const auto threshold = look_up_small(d, thresholds, hn::ShiftRight<2>(packed));
    const auto draw = hn::BitCast(
        d, hn::ShiftRight<32 - threshold_bits>(random_half_words<true>(keys + lane, round)));
    undecided = hn::Or(undecided, hn::Eq(draw, threshold));
    store_mask_as_moves(hn::Gt(draw, threshold), d, moves + lane);
  }
  if (hn::AllFalse(d, undecided)) return;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const double draw = tourney_random_unit(tourney_random_word(keys[lane], round));
    moves[lane] = draw < arrays.cooperation[current[lane] / 4] ? 0 : 1;
  }
}

template <class T>
void advance(LaneStates::Arrays<T>& arrays, const tourney_round& round) {
  const StateTag<T> d;
  const std::span<const T> next = arrays.next;
  T* const current = arrays.current.row();
  const Action* const own = round.moves[0];
  const Action* const other = round.moves[1];
  for (std::size_t lane = 0, lanes = round.lanes; lane < lanes; lane += hn::Lanes(d)) {
    const auto row = hn::And(hn::Load(d, current + lane), hn::Set(d, static_cast<T>(row_bits)));
    const auto move = load_moves_as(d, own + lane);
    const auto edge = hn::Or3(row, hn::Add(move, move), load_moves_as(d, other + lane));
    hn::Store(look_up_small(d, next, edge), d, current + lane);
  }
}

void select_kernels(LaneStates::Arrays<std::uint8_t>& bytes,
                    LaneStates::Arrays<PackedState>& ints) {
  bytes.act = act;
  bytes.advance = advance;
  ints.act = act;
  ints.advance = advance;
}

}  // namespace classics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace classics {

HWY_EXPORT(select_kernels);

LaneStates::LaneStates(std::span<const PackedState> starts, std::span<const PackedState> next,
                       std::span<const double> cooperation, std::span<const Threshold> thresholds)
    : small_(next.size() <= 256) {
  HWY_DYNAMIC_DISPATCH(select_kernels)(bytes_, ints_);
  bytes_.cooperation = ints_.cooperation = cooperation;
  const auto copy = [](auto from, auto& to) {
    to.reset(from.size());
    std::copy(from.begin(), from.end(), to.row());
  };
  if (small_) {
    copy(starts, bytes_.current);
    copy(next, small_next_);
    copy(thresholds, small_thresholds_);
    bytes_.next = {small_next_.row(), next.size()};
    bytes_.thresholds = {small_thresholds_.row(), thresholds.size()};
  } else {
    copy(starts, ints_.current);
    ints_.next = next;
    ints_.thresholds = thresholds;
  }
}

}  // namespace classics
#endif
