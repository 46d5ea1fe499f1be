#pragma once

#include <tourney/ext/automaton.h>
#include <tourney/ext/learner.h>
#include <tourney/ext/settled.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "plugin/guard/watched_batch.hpp"
#include "plugin/slow/slow_seat.hpp"

namespace tourney::host {

/// What the referee takes for a batch: one real batch, or one for each lane, and a witness. A slow
/// player has no witness, and its moves come from a SlowSeat.
class GuardedBatch {
 public:
  explicit GuardedBatch(const tourney_setup& setup);
  GuardedBatch(const GuardedBatch&) = delete;
  GuardedBatch& operator=(const GuardedBatch&) = delete;
  ~GuardedBatch() = default;

  static GuardedBatch& of(void* batch) { return *static_cast<GuardedBatch*>(batch); }

  tourney_status create();
  tourney_status act(std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves);
  /// For a slow player only.
  bool ready(std::uint64_t round) { return slow_->ready(round); }
  tourney_status show(bool opening, const tourney_round& round);
  tourney_status retire(std::span<const tourney_lane_move> moves, std::uint32_t lanes);

  /// The number of a lane in the real batch that holds it, and an extension of that batch.
  [[nodiscard]] std::uint32_t place_of(std::uint32_t lane) const { return together_ ? lane : 0; }
  template <class Functions>
  [[nodiscard]] const Functions& functions(const char* id, std::uint32_t lane) const {
    return parts_[together_ ? 0 : lane]->extension<Functions>(id);
  }

  /// Calls a function of an extension on the real batch that holds the lane.
  template <class Functions, class Function, class... Args>
  auto forward(const char* id, Function Functions::*function, std::uint32_t lane,
               Args... arguments) {
    WatchedBatch& part = *parts_[together_ ? 0 : lane];
    return part.call(part.extension<Functions>(id).*function, arguments...);
  }

  /// Calls a function that reads one lane. The witness is dismissed, since in a flawed strategy
  /// the read may change later moves, and the two would then differ.
  template <class Functions, class Function, class... Args>
  tourney_status read(const char* id, Function Functions::*function, std::uint32_t lane,
                      Args... arguments) {
    witness_.reset();
    return forward(id, function, lane, place_of(lane), arguments...);
  }

  /// Calls a function of the learner extension that concerns every lane.
  template <class Function, class... Args>
  tourney_status tell_all(Function tourney_learner::*function, Args... arguments) {
    const Call call = [=](WatchedBatch& part) {
      return part.call(part.extension<tourney_learner>(TOURNEY_EXT_LEARNER).*function,
                       arguments...);
    };
    tell_witness(call);
    return each_part(call);
  }
  tourney_status freeze();
  tourney_status load(std::uint32_t lane, std::string_view bytes);
  tourney_status last_changes(std::uint32_t lanes, std::uint64_t* rounds);

  void screen(std::uint32_t lanes, std::uint8_t* candidates);
  bool repeats(std::uint32_t lane, const tourney_cycle& cycle);
  tourney_status describe(std::uint32_t max_states, const tourney_table** table);

 private:
  using Clock = std::chrono::steady_clock;
  using Call = std::function<tourney_status(WatchedBatch&)>;

  std::unique_ptr<WatchedBatch> make(WatchedBatch::Role role, std::uint32_t lane);
  tourney_status each_part(const auto& call) {
    for (const auto& part : parts_) {
      if (const tourney_status status = call(*part); status != TOURNEY_OK) return status;
    }
    return TOURNEY_OK;
  }
  [[nodiscard]] bool needs_validate() const;

  bool may_check();
  void start_witness();
  void tell_witness(Call call);
  template <class Function>
  void call_witness(const Function& call);
  void compare_with_witness(std::uint8_t move);
  void test_claim(const std::function<bool(Clock::time_point)>& test);

  Guard& guard_;
  const tourney_setup& setup_;
  bool together_;
  bool playing_ = false;
  std::vector<std::unique_ptr<WatchedBatch>> parts_;
  /// Comes after the parts, so that its calls have ended when they are destroyed.
  std::unique_ptr<SlowSeat> slow_;
  std::unique_ptr<WatchedBatch> witness_;
  /// What the witnessed lane was told between `create` and play, which its witness must be told
  /// too.
  std::vector<Call> preparations_;
  std::uint64_t rounds_witnessed_ = 0;
};

}  // namespace tourney::host
