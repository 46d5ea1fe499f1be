#include "plugin/guard/watched_batch.hpp"

#include <tourney/outcome.h>

namespace tourney::host {

WatchedBatch::WatchedBatch(Guard& guard, std::shared_ptr<LibraryCopy> copy,
                           const tourney_setup& outer, Role role, std::uint32_t first_lane)
    : lane(first_lane),
      guard_(guard),
      copy_(std::move(copy)),
      outer_host_(*outer.host),
      role_(role),
      own_library_(guard.separation == Separation::own_library),
      setup_(outer),
      moves_(1 + outer.players) {
  host_ = {sizeof host_, this,
           [](void* context, std::uint32_t own_lane) -> std::uint64_t {
             const auto& self = *static_cast<WatchedBatch*>(context);
             if (self.imaginary) return 1;
             return self.outer_host_.stream_key(self.outer_host_.context, self.lane + own_lane);
           },
           [](void* context, const char* reason) {
             const auto& self = *static_cast<WatchedBatch*>(context);
             if (self.role_ != Role::witness)
               self.outer_host_.explain(self.outer_host_.context, reason);
           },
           [](void* context) { static_cast<WatchedBatch*>(context)->note_draw(); }};
  setup_.host = &host_;
  setup_.strategy = (copy_ ? copy_->library() : guard.library->original()).strategies[guard.index];
  setup_.parameters += lane;
  if (role != Role::all_lanes) setup_.lanes = 1;
  for (std::uint32_t player = 0; player < outer.players; ++player)
    executed_.push_back(moves_[1 + player].data());
}

WatchedBatch::~WatchedBatch() {
  until_inspection_ = 1;
  if (created_) call(strategy().destroy);
}

tourney_status WatchedBatch::create() {
  if (guard_.always_random) note_draw();
  if (own_library_) {
    copy_->after_late_initialisation = [this] { guard_.generators.reseed(copy_->memory); };
    copy_->after_late_initialisation();
    last_reading_ = guard_.generators.first_reading(copy_->memory);
  }
  const tourney_status status = call([&](void*) { return strategy().create(&setup_, &batch_); });
  created_ = status == TOURNEY_OK;
  // The constructor may have seeded a static generator with a constant.
  if (own_library_) guard_.generators.reseed(copy_->memory);
  return status;
}

void WatchedBatch::note_draw() {
  drew = true;
  outer_host_.note_outside_randomness(outer_host_.context);
}

void WatchedBatch::inspect() {
  if (outside_calls() != calls_before_) {
    note_draw();
    guard_.separate(Separation::own_batch);
  }
  until_inspection_ = 1;
  if (!copy_) return;
  if (own_library_) {
    if (guard_.generators.examine(copy_->memory, last_reading_)) guard_.count_as_random();
    return;
  }
  if (copy_->memory.changed()) guard_.separate(Separation::own_library);
  // Often enough to cost little, and odd so that it follows `act` and `observe` in turn. A witness
  // goes first and is read after every call, to stop a wide batch that would overrun a static
  // array.
  const std::size_t bytes = copy_->memory.bytes();
  until_inspection_ = (role_ == Role::witness ? bytes / 4096 : bytes / 16) | 1U;
}

tourney_status WatchedBatch::act(std::uint64_t round) {
  const tourney_status status = call(strategy().act, round, 1, moves_[0].data());
  // A thread-local generator is seeded at its first use, with no call that the host could see.
  if (own_library_ && round == 0) guard_.generators.reseed(copy_->memory);
  return status;
}

tourney_status WatchedBatch::show(bool opening, const tourney_round& all_lanes) {
  moves_[0][0] = all_lanes.intended[lane];
  for (std::uint32_t player = 0; player < setup_.players; ++player)
    moves_[1 + player][0] = all_lanes.moves[player][lane];
  if (all_lanes.state != nullptr) {
    states_[0] = all_lanes.state[lane];
    next_states_[0] = all_lanes.next_state[lane];
  }
  if (all_lanes.reward != nullptr) rewards_[0] = all_lanes.reward[lane];
  return show_own_arrays(opening, all_lanes.number);
}

tourney_status WatchedBatch::show(std::uint64_t round, std::uint32_t outcome, std::uint32_t state,
                                  std::uint32_t next_state) {
  states_[0] = static_cast<std::uint8_t>(state);
  next_states_[0] = static_cast<std::uint8_t>(next_state);
  rewards_[0] = setup_.state_payoffs[state * setup_.outcomes + outcome];
  for (std::uint32_t player = 0; player < setup_.players; ++player) {
    moves_[1 + player][0] = tourney_move_in(setup_.actions, setup_.players, outcome, player);
  }
  return show_own_arrays(false, round);
}

tourney_status WatchedBatch::show_own_arrays(bool opening, std::uint64_t round) {
  // `act` may have written anything to the spare lanes.
  std::fill(moves_[0].begin() + 1, moves_[0].end(), 0);
  const bool states = setup_.states > 1;
  const bool rewards = (setup_.traits & TOURNEY_GAME_HIDDEN_PAYOFFS) != 0;
  const tourney_round seen{sizeof seen,
                           1,
                           round,
                           moves_[0].data(),
                           executed_.data(),
                           states ? states_.data() : nullptr,
                           states ? next_states_.data() : nullptr,
                           rewards ? rewards_.data() : nullptr};
  return call(opening ? strategy().prime : strategy().observe, &seen);
}

}  // namespace tourney::host
