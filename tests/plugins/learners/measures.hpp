// Games and measures with which learners are held to their papers.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "play.hpp"

namespace play {

/// The row player's equilibrium is (1/3, 2/3), and the value is 1/3.
inline const Game skewed_pennies{{2, 2}, {{3, -1, -1, 1}, {-3, 1, 1, -1}}};
inline const Game shapley = symmetric(3, {0, 1, 0, 0, 0, 1, 1, 0, 0});

inline Game team(const std::vector<double>& payoffs) { return {{3, 3}, {payoffs, payoffs}}; }

/// In how many of 40 runs two copies of a learner end in one of these joint actions.
inline int endings(const Game& game, const Entrant& learner, int rounds,
                   const std::vector<Moves>& wanted) {
  int count = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Match match(game, {learner, learner}, seed);
    match.play(rounds).play(20);
    for (const Moves& moves : wanted) count += match.share(moves) > 0.9 ? 1 : 0;
  }
  return count;
}

/// What the first seat would have gained a round by playing `to` whenever it played `from`.
inline double regret(const Game& game, const Match& match, int from, int to) {
  const int replies = game.actions[1];
  double total = 0;
  for (const int outcome : match.outcomes()) {
    if (outcome / replies != from) continue;
    total += game.payoffs[0][to * replies + outcome % replies] - game.payoffs[0][outcome];
  }
  return total / match.outcomes().size();
}

inline double external_regret(const Game& game, const Match& match) {
  double worst = -HUGE_VAL;
  for (std::uint32_t to = 0; to < game.actions[0]; ++to) {
    double total = 0;
    for (std::uint32_t from = 0; from < game.actions[0]; ++from)
      total += regret(game, match, from, to);
    worst = std::max(worst, total);
  }
  return worst;
}

}  // namespace play
