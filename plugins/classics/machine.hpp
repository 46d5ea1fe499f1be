// MachineLanes plays every table-driven family. A family only turns its parameters into states.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <tourney/lane_array.hpp>
#include <vector>

#include "classic.hpp"
#include "machine_steps.hpp"
#include "machine_store.hpp"

namespace classics {

/// The same machine, with its first moves replaced by these chances. Its state advances meanwhile.
Machine opening_with(std::span<const double> first, const Machine& machine);

class MachineLanes {
 public:
  /// `texts` names the two parameters from which alone `build` makes a machine, if there are such.
  MachineLanes(const Setup& setup, Machine (*build)(const Setup&),
               std::int64_t final_defections = 0, std::array<std::string_view, 2> texts = {});

  void act(std::uint64_t round, std::uint32_t lanes, Action* moves);
  void observe(const tourney_round& round) { states_.advance(round); }
  void prime(const tourney_round& round) { observe(round); }
  void move_lane(std::uint32_t from, std::uint32_t to);
  [[nodiscard]] bool repeats(std::uint32_t lane, const tourney_cycle& cycle) const;
  [[nodiscard]] Table table(std::uint32_t max_states) const;

 private:
  static constexpr std::uint64_t never = UINT64_MAX;

  void fetch_keys(std::uint32_t lanes);

  const tourney_setup* setup_;
  std::uint64_t defects_from_ = never;
  std::shared_ptr<MachineStore> store_;
  /// The states of its largest machine.
  std::size_t most_states_ = 0;
  LaneStates states_;
  /// Each lane's random stream, or 0 until it needs one: asking marks the match as random.
  LaneArray<std::uint64_t> keys_;
  bool has_all_keys_ = false;
  bool certain_ = true;
};

}  // namespace classics
