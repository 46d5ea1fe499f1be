#include <gtest/gtest.h>
#include <tourney/ext/automaton.h>

#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "model/population/random_stream.hpp"
#include "solver/best_response.hpp"
#include "solver/long_run.hpp"
#include "solver/markov/intractable.hpp"

namespace {

using namespace tourney;
using namespace tourney::host;
using host::Automaton;

using Successors = std::function<std::vector<Link>(std::uint32_t state, int intended, int outcome)>;

/// In an opening it moves as if it had meant what it played.
Automaton automaton(const std::vector<std::vector<double>>& moves, const Successors& successors,
                    int outcomes = 4) {
  Automaton table;
  const auto actions = static_cast<int>(moves.front().size());
  for (const auto& chances : moves) {
    table.moves.insert(table.moves.end(), chances.begin(), chances.end());
    for (int outcome = 0; outcome < outcomes; ++outcome) {
      for (int intended = 0; intended <= actions; ++intended) {
        const bool opening = intended == actions;
        const int meant = opening ? outcome / (outcomes / actions) : intended;
        for (const Link& link : successors(table.states, meant, outcome)) {
          table.edges.push_back(
              {table.states, link.to,
               static_cast<std::uint16_t>(opening ? TOURNEY_OPENING_ROUND : intended),
               static_cast<std::uint16_t>(outcome), link.chance});
        }
      }
    }
    ++table.states;
  }
  return table;
}

std::vector<Link> go(std::size_t to) { return {{static_cast<std::uint32_t>(to), 1}}; }
std::vector<double> always(std::size_t action, std::size_t actions = 2) {
  std::vector<double> chances(actions);
  chances[action] = 1;
  return chances;
}
const std::vector<double> c = always(0);
const std::vector<double> d = always(1);

Automaton tit_for_tat() {
  return automaton({c, d}, [](auto, int, int outcome) { return go(outcome % 2); });
}
Automaton constant(const std::vector<double>& move) {
  return automaton({move}, [](auto, int, int) { return go(0); });
}

std::vector<double> shares(const Automaton& row, const Automaton& column,
                           const host::Rules& rules) {
  const Machine first(row, rules, 0);
  const Machine second(column, rules, 1);
  return event_shares(std::array{&first, &second}, rules);
}
double payoff(const std::vector<double>& by_outcome, const host::Rules& rules, int seat) {
  return std::inner_product(by_outcome.begin(), by_outcome.end(), rules.game.payoffs[seat].begin(),
                            0.0);
}
BestResponse respond(const Automaton& player, const host::Rules& rules) {
  return best_response(Machine(player, rules, 0), rules, 0);
}

std::vector<std::vector<double>> random_moves(RandomStream& draws, std::size_t states) {
  std::vector<std::vector<double>> moves;
  while (moves.size() < states) {
    const double chance = std::array{0.0, 0.0, 1.0, 1.0, 0.25, 0.5}[draws.below(6)];
    moves.push_back({chance, 1 - chance});
  }
  return moves;
}

/// Staying put is common, which makes for several recurrent classes.
std::size_t random_successor(RandomStream& draws, std::size_t state, std::size_t states) {
  return draws.unit() < 0.1 + 0.2 * static_cast<double>(state) ? state : draws.below(states);
}

host::Rules random_rules(RandomStream& draws) {
  return {.end_probability = std::array{0.0, 0.0, 0.0, 0.125}[draws.below(4)],
          .noise = std::array{0.0, 0.0, 0.1}[draws.below(3)],
          .random_opening = static_cast<std::uint32_t>(draws.below(3))};
}

using Matrix = std::vector<std::vector<double>>;

Matrix product(const Matrix& a, const Matrix& b) {
  Matrix result(a.size(), std::vector<double>(b.size()));
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t k = 0; k < b.size(); ++k) {
      for (std::size_t j = 0; j < b.size(); ++j) result[i][j] += a[i][k] * b[k][j];
    }
    const double total = std::accumulate(result[i].begin(), result[i].end(), 0.0);
    for (double& chance : result[i]) chance /= total;
  }
  return result;
}

/// Straight from the two tables, by a high power of the chain that idles half the time.
std::vector<double> naive_shares(const Automaton& a, const Automaton& b, const host::Rules& rules) {
  const std::size_t size = a.states * b.states;
  Matrix opening(size, std::vector<double>(size));
  Matrix play = opening;
  Matrix outcomes(size, std::vector<double>(4));
  const auto chance = [&](const Automaton& table, const Automaton::Edge& edge) {
    return table.moves[edge.from * 2 + edge.intended] * edge.probability *
           (edge.intended == edge.outcome / 2 ? 1 - rules.noise : rules.noise);
  };
  for (const auto& x : a.edges) {
    for (const auto& y : b.edges) {
      if (y.outcome != rules.game.seen_from(x.outcome, 1)) continue;
      const std::size_t from = x.from * b.states + y.from;
      const std::size_t to = x.to * b.states + y.to;
      if (std::min(x.intended, y.intended) == TOURNEY_OPENING_ROUND) {
        opening[from][to] += x.probability * y.probability / 4;
      } else if (std::max(x.intended, y.intended) != TOURNEY_OPENING_ROUND) {
        play[from][to] += chance(a, x) * chance(b, y);
        outcomes[from][x.outcome] += chance(a, x) * chance(b, y);
      }
    }
  }
  Matrix start{always(0, size)};
  for (std::uint32_t round = 0; round < rules.random_opening; ++round) {
    start = product(start, opening);
  }
  for (std::size_t from = 0; from < size; ++from) {
    for (std::size_t to = 0; to < size; ++to) {
      play[from][to] += rules.end_probability * (start[0][to] - play[from][to]);
    }
    play[from][from] += 1;
  }
  for (int doubling = 0; doubling < 32; ++doubling) play = product(play, play);
  std::vector<double> result(4);
  const Matrix limit = product(start, play);
  for (std::size_t from = 0; from < size; ++from) {
    for (int outcome = 0; outcome < 4; ++outcome) {
      result[outcome] += limit[0][from] * outcomes[from][outcome];
    }
  }
  return result;
}

TEST(LongRun, AgreesWithAMatrixPowerOnRandomTables) {
  for (int trial = 0; trial < 150; ++trial) {
    RandomStream draws(1, trial);
    const host::Rules rules = random_rules(draws);
    const auto table = [&](std::size_t states) {
      return automaton(random_moves(draws, states), [&](auto state, int, int) {
        std::vector<Link> links = go(random_successor(draws, state, states));
        if (draws.unit() < 0.1) links = {{links[0].to, 0.75}, {state, 0.25}};
        return links;
      });
    };
    const Automaton row = table(1 + draws.below(5));
    const Automaton column = table(1 + draws.below(3));
    const std::vector<double> expected = naive_shares(row, column, rules);
    const std::vector<double> found = shares(row, column, rules);
    for (int outcome = 0; outcome < 4; ++outcome) {
      ASSERT_NEAR(found[outcome], expected[outcome], 1e-9) << "trial " << trial;
    }
  }
}

TEST(LongRun, AveragesAPeriodicChainAndWeighsRecurrentClasses) {
  // The opening leaves two Tit For Tats in CC, in DD, or taking turns.
  const host::Rules rules{.random_opening = 1};
  for (const double share : shares(tit_for_tat(), tit_for_tat(), rules)) EXPECT_EQ(share, 0.25);
}

TEST(LongRun, KeepsItsPrecisionUnderVeryRareNoise) {
  for (const double share : shares(tit_for_tat(), tit_for_tat(), {.noise = 1e-30})) {
    EXPECT_NEAR(share, 0.25, 1e-15);
  }
}

TEST(LongRun, FollowsChancesBelowTheRangeOfADouble) {
  // It turns for good after 200 defections in a row, which noise brings about in the end.
  std::vector moves(200, c);
  moves.push_back(d);
  const Automaton patient = automaton(moves, [](auto state, int, int outcome) {
    return go(state == 200 ? 200 : (outcome % 2) * (state + 1));
  });
  EXPECT_NEAR(shares(patient, constant(c), {.noise = 0.001})[2], 0.999 * 0.999, 1e-12);
}

TEST(LongRun, PoolsTheRoundsOfMatchesThatEndAtRandom) {
  const host::Rules rules{.end_probability = 0.1};
  EXPECT_NEAR(payoff(shares(tit_for_tat(), constant(d), rules), rules, 0), 0.9, 1e-14);
}

/// Tries every way of answering each of the player's states, which the responder can follow.
BestResponse brute_force(const Automaton& player, const std::vector<std::size_t>& next,
                         const host::Rules& rules, std::size_t seat) {
  const std::size_t actions = rules.game.actions[1 - seat].size();
  const std::size_t outcomes = rules.game.outcomes();
  BestResponse best{-1e9, 0, 0};
  for (std::size_t policy = 0; policy < std::pow(actions, player.states); ++policy) {
    std::vector<std::vector<double>> moves;
    for (std::size_t rest = policy; moves.size() < player.states; rest /= actions) {
      moves.push_back(always(rest % actions, actions));
    }
    const auto follow = [&](auto state, int, std::size_t seen) {
      return go(next[state * outcomes + seen % 2 * actions + seen / 2]);
    };
    const Automaton responder = automaton(moves, follow, static_cast<int>(outcomes));
    const auto played =
        seat == 0 ? shares(player, responder, rules) : shares(responder, player, rules);
    const double own = payoff(played, rules, static_cast<int>(1 - seat));
    const double other = payoff(played, rules, static_cast<int>(seat));
    if (own > best.responder_payoff + 1e-11) best = {own, other, other};
    if (own < best.responder_payoff - 1e-11) continue;
    best.best_case = std::max(best.best_case, other);
    best.worst_case = std::min(best.worst_case, other);
  }
  return best;
}

TEST(BestResponse, AgreesWithBruteForceOnRandomTablesAndGames) {
  int ties = 0;
  for (int trial = 0; trial < 600; ++trial) {
    RandomStream draws(2, trial);
    host::Rules rules = random_rules(draws);
    const std::size_t seat = draws.below(2);
    if (trial % 3 == 0) rules.game.actions[1 - seat].emplace_back("E");
    const std::size_t outcomes = 2 * rules.game.actions[1 - seat].size();
    for (auto& payoffs : rules.game.payoffs) {
      payoffs.resize(outcomes);
      for (double& value : payoffs) value = static_cast<double>(draws.below(3)) - 1;
    }
    const std::size_t states = 1 + draws.below(outcomes == 4 ? 5 : 3);
    std::vector<std::size_t> next;
    while (next.size() < states * outcomes) {
      next.push_back(random_successor(draws, next.size() / outcomes, states));
    }
    const Automaton player = automaton(
        random_moves(draws, states),
        [&](auto state, int, int outcome) { return go(next[state * outcomes + outcome]); },
        static_cast<int>(outcomes));

    const BestResponse expected = brute_force(player, next, rules, seat);
    const BestResponse found = best_response(Machine(player, rules, seat), rules, seat);
    ASSERT_NEAR(found.responder_payoff, expected.responder_payoff, 1e-9) << "trial " << trial;
    ASSERT_NEAR(found.best_case, expected.best_case, 1e-9) << "trial " << trial;
    ASSERT_NEAR(found.worst_case, expected.worst_case, 1e-9) << "trial " << trial;
    ties += found.best_case > found.worst_case + 1e-6 ? 1 : 0;
  }
  EXPECT_GT(ties, 50);
}

TEST(BestResponse, BreaksATieByWayOfAMoveThatCostsOnce) {
  // One defection, at a loss, leads to a state that pays the responder the same for ever.
  const host::Rules rules{.game = {"", {{"C", "D"}, {"C", "D"}}, {{7, 0, 2, 0}, {1, 0, 1, 0}}}};
  const auto response = respond(
      automaton({c, d}, [](auto state, int, int outcome) { return go(state | outcome % 2); }),
      rules);
  EXPECT_EQ(response.responder_payoff, 1);
  EXPECT_EQ(response.best_case, 7);
  EXPECT_EQ(response.worst_case, 2);
}

TEST(BestResponse, DoesNotSeeAHiddenDraw) {
  // It draws each move a round ahead. Whoever saw its state would win every round.
  const host::Rules pennies{
      .game = {"", {{"H", "T"}, {"H", "T"}}, {{1, -1, -1, 1}, {-1, 1, 1, -1}}}};
  const Automaton ahead = automaton({c, d}, [](auto, int, int) {
    return std::vector<Link>{{0, 0.75}, {1, 0.25}};
  });
  EXPECT_NEAR(respond(ahead, pennies).responder_payoff, 0.5, 1e-14);
}

TEST(BestResponse, WeighsWhatItCouldLearnAgainstWhatItWouldRisk) {
  // After round 1 it is secretly a cooperator (state 1) or a grudger (states 2 and 3).
  const auto secretly = [](double naive) {
    return automaton({c, c, c, d}, [=](auto state, int, int outcome) {
      if (state == 0) return std::vector<Link>{{1, naive}, {2, 1 - naive}};
      return go(state == 2 ? 2 + outcome % 2 : state);
    });
  };
  EXPECT_NEAR(respond(secretly(0.25), {}).responder_payoff, 3, 1e-14);
  EXPECT_NEAR(respond(secretly(0.75), {}).responder_payoff, 0.75 * 5 + 0.25 * 1, 1e-14);
}

TEST(BestResponse, RefusesAStateThatNoiseKeepsHidden) {
  // It tends to repeat what it meant to play, of which a noisy move is only a hint.
  const Automaton moody =
      automaton({{0.9, 0.1}, {0.2, 0.8}}, [](auto, int intended, int) { return go(intended); });
  EXPECT_NEAR(respond(moody, {}).responder_payoff, 5 * 2.0 / 3 + 1.0 / 3, 1e-14);
  EXPECT_THROW(respond(moody, {.noise = 0.1}), Intractable);
}

TEST(Machine, MergesStatesThatBehaveAlike) {
  std::vector<std::vector<double>> moves;
  while (moves.size() < 64) moves.push_back(always(moves.size() % 2));
  const Automaton remembering =
      automaton(moves, [](auto state, int, int outcome) { return go((state * 4 + outcome) % 64); });
  EXPECT_EQ(Machine(remembering, {.noise = 0.1}, 1).states(), 2);
}

TEST(Machine, RefusesATableThatBreaksItsPromises) {
  Automaton table = tit_for_tat();
  table.edges.front().to = 2;
  EXPECT_THROW(Machine(table, {}, 0), Intractable);
  table.edges.erase(table.edges.begin());
  EXPECT_THROW(Machine(table, {}, 0), Intractable);
}

}  // namespace
