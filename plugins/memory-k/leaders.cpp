#include "memory-k/leaders.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "memory-k/leaders.cpp"
#include <hwy/foreach_target.h>
#include <tourney/lanes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace tourney::HWY_NAMESPACE {

using leader::Leaders;
using Bytes = hn::CappedTag<uint8_t, TOURNEY_LANE_BLOCK>;

/// For k up to 2, where a rule is the 16 bits of `short_rules`.
void choose_by_bytes(const Leaders& leaders, size_t lanes, uint8_t* moves) {
  const Bytes d;
  HWY_ALIGN static constexpr uint8_t bits[]{1, 2, 4, 8, 16, 32, 64, 128,
                                            1, 2, 4, 8, 16, 32, 64, 128};
  const uint8_t* const states = leaders.states.row();
  const uint8_t* const low = leaders.short_rules.row(0);
  const uint8_t* const high = leaders.short_rules.row(1);
  for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
    const auto state = hn::Load(d, states + lane);
    const auto rule = hn::IfThenElse(hn::TestBit(state, hn::Set(d, 8)), hn::Load(d, high + lane),
                                     hn::Load(d, low + lane));
    const auto defects = hn::AndNot(rule, look_up_bytes(d, bits, state));
    hn::StoreU(hn::Min(defects, hn::Set(d, 1)), d, moves + lane);
  }
}

void choose_from_pool(const Leaders& leaders, size_t lanes, uint8_t* moves) {
  const hn::RebindToUnsigned<Ints> d;
  const uint8_t* const low_bytes = leaders.states.row(0);
  const uint8_t* const high_bytes = leaders.states.row(1);
  const uint32_t* const rules = leaders.rules.row();
  const uint32_t* const pool = leaders.pool.data();
  for (size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
    const auto state =
        hn::Or(hn::ShiftLeft<8>(load_moves(d, high_bytes + lane)), load_moves(d, low_bytes + lane));
    const auto place = hn::Add(hn::Load(d, rules + lane), hn::ShiftRight<5>(state));
    const auto word = hn::GatherIndex(d, pool, hn::BitCast(Ints(), place));
    const auto bit = hn::Shr(word, hn::And(state, hn::Set(d, 31)));
    store_mask_as_moves(hn::Not(hn::TestBit(bit, hn::Set(d, 1))), d, moves + lane);
  }
}

void remember(Leaders& leaders, const tourney_round& round) {
  const Bytes d;
  const uint32_t last_state = leaders.last_state;
  uint8_t* const low_bytes = leaders.states.row(0);
  uint8_t* const high_bytes = leaders.states.row(1);
  const uint8_t* const own = round.moves[0];
  const uint8_t* const other = round.moves[1];
  const auto shift_in = [&](uint8_t* bytes, hn::Vec<Bytes> outcome, uint32_t kept) HWY_ATTR {
    const auto longer = hn::Or(hn::ShiftLeft<2>(hn::Load(d, bytes)), outcome);
    hn::Store(hn::And(longer, hn::Set(d, static_cast<uint8_t>(kept))), d, bytes);
  };
  for (size_t lane = 0, lanes = round.lanes; lane < lanes; lane += hn::Lanes(d)) {
    if (last_state > UINT8_MAX)
      shift_in(high_bytes + lane, hn::ShiftRight<6>(hn::Load(d, low_bytes + lane)),
               last_state >> 8U);
    const auto move = hn::LoadU(d, own + lane);
    shift_in(low_bytes + lane, hn::Or(hn::Add(move, move), hn::LoadU(d, other + lane)), last_state);
  }
}

void select_kernels(Leaders& leaders) {
  leaders.choose = leaders.last_state < 16 ? choose_by_bytes : choose_from_pool;
  leaders.remember = remember;
}

}  // namespace tourney::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tourney {

HWY_EXPORT(select_kernels);

leader::Leaders::Leaders(int k, std::size_t lanes)
    : last_state((1U << (2 * k)) - 1), states(lanes, 2), rules(lanes), short_rules(lanes, 2) {
  HWY_DYNAMIC_DISPATCH(select_kernels)(*this);
}

}  // namespace tourney
#endif
