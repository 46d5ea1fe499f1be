#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "environment/exchange.hpp"
#include "match/batch.hpp"

namespace tourney::host {

/// Environments whose episodes began in the same step, against opponents that can share a batch.
/// Each is a lane of that batch, whose pairing has the environment's number.
class Cohort {
 public:
  /// What all the cohorts of some environments share.
  struct Shared {
    Rules rules;
    Layout layout{rules};
    RefereeOptions options;
    std::vector<std::uint32_t> agent_seats;
    std::size_t environment_count;
    Exchange* exchange;
    /// Holds nothing from one call to the next.
    std::vector<std::uint16_t> events{};
  };

  explicit Cohort(Shared& shared);

  /// Takes as many of the first lanes as suit one batch, and begins their first episode. Returns
  /// how many that is.
  std::size_t start(std::span<const Lane> lanes);
  /// Begins the next episode of a cohort that is `waiting`, and plays any random opening.
  void begin_episode();
  /// Plays a round with these actions, by agent and environment, and writes what came of it to the
  /// exchange. Returns the environments that have left, since their last episode is over.
  std::span<const std::uint32_t> play(const std::uint8_t* actions);
  /// Gives up the environments that `unwanted` picks.
  void drop(const std::function<bool(std::uint32_t)>& unwanted);

  [[nodiscard]] std::span<const std::uint32_t> environments() const {
    return std::span(environments_).first(batch_.lanes().size());
  }
  [[nodiscard]] bool done() const { return batch_.done(); }
  /// Whether an episode has ended, and the same players are to play another.
  [[nodiscard]] bool waiting() const { return waiting_; }
  /// The number of the present episode, or of the one that it is waiting for.
  [[nodiscard]] std::uint64_t episode() const { return batch_.episode(); }

 private:
  void number_environments();
  void point_marker() const;
  void end_episodes(std::span<const std::uint32_t> ended, std::uint64_t rounds) const;

  Shared* shared_;
  bool waiting_ = false;
  /// [lane]
  std::vector<std::uint32_t> environments_;
  std::vector<Lane> lanes_;
  Batch batch_;
};

}  // namespace tourney::host
