#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "match/single_match.hpp"
#include "worker/context.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

/// A match in which the caller makes one seat's moves, and a worker plays the others.
class HandMatch {
 public:
  /// `pool` has one worker, which holds the match between rounds. `opponents` are in seat order,
  /// without `own_seat`.
  HandMatch(Pool& pool, Rules rules, std::vector<TaskEntrant> opponents, std::uint32_t own_seat);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] std::uint32_t own_seat() const { return own_seat_; }

  // These describe the coming round.
  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] std::uint64_t episode() const { return episode_; }
  [[nodiscard]] bool in_opening() const { return step_ < rules_.random_opening; }
  /// Within the episode's opening or its play, from 0.
  [[nodiscard]] std::uint64_t round() const {
    return in_opening() ? step_ : step_ - rules_.random_opening;
  }
  [[nodiscard]] std::size_t state() const { return state_; }
  /// False in an opening, and when it is another player's turn.
  [[nodiscard]] bool wants_move() const;

  /// Plays a round. None if an opponent faults, which sets `failure`, or if a signal interrupts.
  std::optional<RoundReport> step(std::uint8_t move);
  [[nodiscard]] const std::optional<TaskFailure>& failure() const { return failure_; }

 private:
  Pool& pool_;
  Rules rules_;
  std::vector<TaskEntrant> opponents_;
  std::uint32_t own_seat_;
  /// [step * seats + seat]: the intended moves so far.
  std::vector<std::uint8_t> moves_;
  bool done_ = false;
  std::uint64_t episode_ = 0;
  /// Within the episode, the opening included.
  std::uint64_t step_ = 0;
  std::size_t state_;
  std::optional<TaskFailure> failure_;
};

}  // namespace tourney::host
