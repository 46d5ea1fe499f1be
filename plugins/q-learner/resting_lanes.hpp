#pragma once

#include <cstdint>
#include <span>
#include <tourney/refusal.hpp>
#include <utility>
#include <vector>

#include "q-learner/batch.hpp"

namespace tourney::q_learning {

/// The lanes that sit out a meeting of a society. They all play from one of the batch's spare
/// tables, so their own stay as they are.
class RestingLanes {
 public:
  /// Throws Refusal if there is no spare table, or if it is ranked, since only one lane at a time
  /// can keep a Ranking true.
  void start(Batch& batch, std::span<const std::uint32_t> lanes) {
    lanes_.clear();
    if (lanes.empty()) return;
    const auto spare = static_cast<std::int32_t>(batch.setup->lanes * batch.width);
    if (batch.ranked || spare == batch.pitch) throw Refusal("its lanes cannot share a table");
    const Exploration& now = batch.exploration;
    for (const std::uint32_t lane : lanes) {
      lanes_.push_back({lane, std::exchange(batch.table[lane], spare), now.epsilon_of(lane),
                        now.inverse_temperature_of(lane)});
    }
  }

  void end(Batch& batch) const {
    Exploration& now = batch.exploration;
    for (const auto& [lane, table, epsilon, inverse] : lanes_) {
      batch.table[lane] = table;
      // Lanes that all explore alike are quicker to play.
      if (epsilon != now.epsilon_of(lane) || inverse != now.inverse_temperature_of(lane)) {
        now.set_lane(batch.setup->lanes, lane, epsilon, inverse);
      }
    }
  }

 private:
  struct Resting {
    std::uint32_t lane;
    std::int32_t table;
    double epsilon;
    double inverse_temperature;
  };
  std::vector<Resting> lanes_;
};

}  // namespace tourney::q_learning
