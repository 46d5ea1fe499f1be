#pragma once

#include <tourney/abi.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "plugin/guard/guard.hpp"
#include "plugin/guard/outside_calls.hpp"
#include "plugin/meter/meter.hpp"

namespace tourney::host {

/// One real batch of a guarded strategy. After each call into it, the guard gets the evidence.
class WatchedBatch {
 public:
  enum class Role {
    all_lanes,
    one_lane,
    /// A second playing of one lane, which counts for nothing.
    witness
  };

  /// `outer` is the referee's setup, and `copy` is null if the library has no copies.
  WatchedBatch(Guard& guard, std::shared_ptr<LibraryCopy> copy, const tourney_setup& outer,
               Role role, std::uint32_t first_lane);
  WatchedBatch(const WatchedBatch&) = delete;
  WatchedBatch& operator=(const WatchedBatch&) = delete;
  ~WatchedBatch();

  tourney_status create();

  /// Calls `function(batch, arguments...)`.
  template <class Function, class... Args>
  auto call(Function function, Args... arguments) {
    std::optional<Meter::Unmetered> unmetered;
    if (role_ == Role::witness) unmetered.emplace();
    const AfterCall after{enter()};
    return function(batch_, arguments...);
  }

  [[nodiscard]] const tourney_strategy& strategy() const { return *setup_.strategy; }
  [[nodiscard]] const tourney_setup& setup() const { return setup_; }
  template <class Functions>
  [[nodiscard]] const Functions& extension(const char* id) const {
    return *extension_of<Functions>(strategy(), id);
  }

  /// For a batch of one lane: its move, and a round from the referee's arrays or from an outcome.
  tourney_status act(std::uint64_t round);
  [[nodiscard]] std::uint8_t move() const { return moves_[0][0]; }
  tourney_status show(bool opening, const tourney_round& all_lanes);
  tourney_status show(std::uint64_t round, std::uint32_t outcome, std::uint32_t state,
                      std::uint32_t next_state);

  /// The referee's lane that its first lane stands for.
  std::uint32_t lane;
  /// Whether it is playing rounds that the referee never will, so that its draws mark no match.
  bool imaginary = false;
  /// Whether it has used outside randomness.
  bool drew = false;

 private:
  struct AfterCall {
    WatchedBatch& batch;
    ~AfterCall() { batch.leave(); }
  };

  WatchedBatch& enter() {
    LibraryCopy::running = copy_.get();
    calls_before_ = outside_calls();
    return *this;
  }
  void leave() {
    LibraryCopy::running = nullptr;
    if (--until_inspection_ == 0 || outside_calls() != calls_before_) inspect();
  }
  void inspect();
  void note_draw();
  tourney_status show_own_arrays(bool opening, std::uint64_t round);

  Guard& guard_;
  std::shared_ptr<LibraryCopy> copy_;
  const tourney_host& outer_host_;
  Role role_;
  bool own_library_;
  tourney_host host_;
  tourney_setup setup_;
  void* batch_ = nullptr;
  bool created_ = false;
  std::uint64_t calls_before_ = 0;
  std::uint64_t until_inspection_ = 1;
  StaticGenerators::Reading last_reading_;
  /// The intended move, then each player's executed one, padded as the ABI asks.
  std::vector<std::array<std::uint8_t, TOURNEY_LANE_BLOCK>> moves_;
  std::vector<const std::uint8_t*> executed_;
  std::array<std::uint8_t, TOURNEY_LANE_BLOCK> states_{};
  std::array<std::uint8_t, TOURNEY_LANE_BLOCK> next_states_{};
  std::array<double, TOURNEY_LANE_BLOCK> rewards_{};
};

}  // namespace tourney::host
