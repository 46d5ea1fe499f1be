#pragma once

#include <cstdint>
#include <tourney/lane_array.hpp>
#include <vector>

#include "match/chance.hpp"
#include "match/society/meetings.hpp"

namespace tourney::host {

/// Draws the agents' random openings and applies their noise, where no World is needed. Neither
/// depends on the partner, so the two halves of the slots pass for the two seats of a batch.
class Execution {
 public:
  explicit Execution(const SocietyParts& parts);
  Execution(const Execution&) = delete;
  Execution& operator=(const Execution&) = delete;
  ~Execution() = default;

  /// Fills in `Agents::own`, and in an opening `Agents::intended` too.
  void play_round(bool opening);

 private:
  const kernels::Kernels& kernels_;
  LoadedEntrant nobody_;
  PairingMatches matches_;
  BatchedPairing batched_;
  /// Empty if the rules have neither an opening nor noise.
  std::vector<Lane> lanes_;
  Noise noise_;
  bool noisy_ = false;
  std::vector<std::uint8_t> actions_;
  kernels::Moves moves_;
  LaneArray<std::uint16_t> unread_outcomes_;
  /// These run on over the meetings.
  std::uint64_t opening_round_ = 0;
  std::uint64_t round_ = 0;
};

}  // namespace tourney::host
