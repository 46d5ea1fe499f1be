// Learners that keep one score for each action, and choose by weights that follow from the scores.
// They differ only in two equations, which kernels.cpp has, so they share all the rest.
#pragma once

#include <tourney/abi.h>

#include <cstddef>
#include <cstdint>
#include <tourney/lane_array.hpp>

namespace tourney::scores {

enum class Rule { fictitious_play, regret_matching, hedge, ewa, roth_erev };

/// Where a lane's numbers are. A rule uses only those that it needs.
namespace row {

/// 1 if every weight is 0 or 1, and the move is uniform among the ones.
inline constexpr std::size_t uniform = 0;
/// How many rounds it has seen. For EWA, the experience.
inline constexpr std::size_t rounds = 1;
/// Regret matching: the move that inertia favours, or -1.
inline constexpr std::size_t previous = 2;
/// Hedge and EWA: the weights are exp(rate * score).
inline constexpr std::size_t rate = 2;
inline constexpr std::size_t delta = 3;
inline constexpr std::size_t phi = 4;
inline constexpr std::size_t rho = 5;
/// Roth-Erev: what stays of a weight, and the shares of a reward for the move and for each other.
inline constexpr std::size_t kept = 2;
inline constexpr std::size_t own_share = 3;
inline constexpr std::size_t other_share = 4;

constexpr std::size_t score(std::size_t action) { return 6 + 2 * action; }
constexpr std::size_t weight(std::size_t action) { return score(action) + 1; }

}  // namespace row

/// The lanes of the widest vector. Their rows lie together, so a round reads memory in order.
inline constexpr std::size_t group = 8;

constexpr std::size_t place(std::size_t row, std::size_t lane, std::size_t actions) {
  return (lane / group * row::score(actions) + row) * group + lane % group;
}

struct Batch {
  double& at(std::size_t row, std::size_t lane) {
    return numbers[place(row, lane, setup->actions[0])];
  }

  const tourney_setup* setup;
  std::size_t replies;
  /// By outcome, from 0 to 1. Roth-Erev has the game's own, for every state.
  LaneArray<double> payoffs;
  LaneArray<double> numbers;
  /// Each lane's place in its random stream, or 0 before its first draw.
  LaneArray<std::uint64_t> positions;
};

/// The vector loops of a rule, for this CPU's best instruction set.
struct Kernels {
  static Kernels for_rule(Rule rule, const tourney_setup& setup);

  /// Updates the scores, and then the weights.
  void (*learn)(Batch& batch, const tourney_round& round);
  /// Works out the weights of the group that has this lane.
  void (*weigh)(Batch& batch, std::size_t lane);
  /// Draws a move in proportion to the weights, as `Random::pick` or `Random::below` would.
  void (*choose)(Batch& batch, std::size_t lanes, std::uint8_t* moves);
};

}  // namespace tourney::scores
