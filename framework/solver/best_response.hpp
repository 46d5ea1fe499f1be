#pragma once

#include <cstdint>

#include "model/rules.hpp"
#include "solver/machine.hpp"

namespace tourney::host {

/// Payoffs per round, in the sense of `event_shares`.
struct BestResponse {
  /// The most that any strategy can earn against the player.
  double responder_payoff = 0;
  /// The most and the least that the player earns against a strategy that does.
  double best_case = 0;
  double worst_case = 0;
  void serialize(auto& archive) { archive(responder_payoff, best_case, worst_case); }
};

/// In a game of two. The responder knows the game and the player's table and noises. It sees what
/// any strategy in its seat would, so not the player's draws, intentions or perceptions, and has
/// the rules' own noises. Play begins in `position` (see `GameMachine`). Throws Intractable.
BestResponse best_response(const Machine& player, const Rules& rules, std::size_t seat,
                           std::uint32_t position = 0);

/// Whether an entrant has the noises that `best_response` gives the responder. Only then is the
/// responder's payoff the most that the entrant could earn.
inline bool has_responder_noise(const Rules& rules, const OwnNoise& own) {
  return rules.noise_of(own) == rules.noise &&
         rules.perception_noise_of(own) == rules.perception_noise;
}

}  // namespace tourney::host
