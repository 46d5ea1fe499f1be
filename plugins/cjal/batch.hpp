#pragma once

#include <tourney/abi.h>

#include <cmath>
#include <cstdint>
#include <tourney/lane_array.hpp>

namespace tourney::joint_action {

/// The learners of one batch, in the terms of Banerjee and Sen. With a its own action and b the
/// others', an action's expected utility is
///
///   CJAL:  E(a) = sum_b Q(a, b) n(a, b) / n(a)      (equation 3)
///   JAL:   E(a) = sum_b Q(a, b) n(b) / n
///
/// and with a learning rate of 1, Q is the payoff M (equation 2).
struct Batch {
  const tourney_setup* setup;
  bool conditional;
  std::uint32_t actions;
  double epsilon;
  LaneArray<double> payoffs;
  /// [a][lane]: the sum over b in E(a), and n(a), in the present stage. Estimates has the others.
  LaneArray<double> totals;
  LaneArray<double> visits;
  LaneArray<std::uint64_t> keys;
  /// A bit for each round of the current block of 64: whether to explore.
  LaneArray<std::uint64_t> explores;
};

/// Up to so many lanes of CJAL in a 2x2 game are played faster one by one, by these two functions.
inline constexpr std::size_t few_lanes = 3;

/// False if an action is untried or the two tie, so that `choose_greedily` must decide.
inline bool choose_if_certain(const Batch& batch, std::uint64_t round, std::size_t lane,
                              std::uint8_t& move) {
  const std::size_t second = batch.totals.stride() + lane;
  const double of_first = batch.totals[lane] * batch.visits[second];
  const double of_second = batch.totals[second] * batch.visits[lane];
  move = (of_second > of_first ? 1U : 0U) ^ (batch.explores[lane] >> (round % 64) & 1U);
  // An untried action has no total either, so both products are 0.
  return std::islessgreater(of_first, of_second);
}

inline void count_lane(Batch& batch, const tourney_round& round, std::size_t lane) {
  const std::size_t own = round.moves[0][lane];
  const std::size_t at = own * batch.totals.stride() + lane;
  batch.totals[at] += batch.payoffs[2 * own + round.moves[1][lane]];
  batch.visits[at] += 1;
}

/// The vector loops for a batch's game and parameters, for this CPU's best instruction set.
struct Kernels {
  static Kernels for_batch(const Batch& batch);

  /// A uniformly random action, as in the first N rounds.
  void (*choose_uniformly)(const Batch& batch, std::uint64_t round, std::size_t lanes,
                           std::uint8_t* moves);
  void (*draw_explores)(Batch& batch, std::uint64_t block, std::size_t lanes);
  /// The action of highest expected utility, or with chance epsilon one of the others. An action
  /// that was never tried comes first, and ties are broken at random.
  void (*choose_greedily)(const Batch& batch, std::uint64_t round, std::size_t lanes,
                          std::uint8_t* moves);
  /// Equation 2, kept as running totals. `own` is the action to condition on.
  void (*count)(Batch& batch, const tourney_round& round, const std::uint8_t* own);
};

}  // namespace tourney::joint_action
