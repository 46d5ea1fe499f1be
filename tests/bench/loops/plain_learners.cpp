// Learners in games that a file lists, one match at a time, with sizes known to the compiler.
//
// Usage: plain_learners WORK GAMES ACTIONS EPISODES ROUNDS REPETITIONS NOISE
// GAMES holds, for each game, the first player's payoffs and then the second's, each with a row for
// its own action. Prints the first player's mean payoff for a round, and its standard error.
#include <cstdio>
#include <fstream>
#include <numeric>
#include <string>
#include <vector>

#include "plain_players.hpp"

namespace plain {
namespace {

template <int n>
using Values = std::array<double, n>;
/// [own][other]. The learners below take payoffs to run from 0 to 1.
template <int n>
using Payoffs = std::array<Values<n>, n>;

template <std::size_t n>
int pick(const std::array<double, n>& weights, Generator& random) {
  double left = random.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  int action = 0;
  for (std::size_t i = 0; i + 1 < n; ++i) action += static_cast<int>((left -= weights[i]) >= 0);
  return action;
}

template <int n>
struct FictitiousPlay {
  const Payoffs<n>& payoffs;
  Values<n> totals{};

  int act(Generator& random) const {
    const auto best = std::max_element(totals.begin(), totals.end());
    return *best > 0 ? static_cast<int>(best - totals.begin()) : random.below(n);
  }
  void observe(const Seen& seen) {
    for (int own = 0; own < n; ++own) totals[own] += payoffs[own][seen.others];
  }
};

template <int n>
struct RegretMatching {
  const Payoffs<n>& payoffs;
  Values<n> regrets{};
  int intended = 0;

  int act(Generator& random) {
    Values<n> weights{};
    double total = 0;
    for (int own = 0; own < n; ++own) total += weights[own] = std::max(regrets[own], 0.0);
    return intended = total > 0 ? pick(weights, random) : random.below(n);
  }
  void observe(const Seen& seen) {
    const double paid = payoffs[intended][seen.others];
    for (int own = 0; own < n; ++own) regrets[own] += payoffs[own][seen.others] - paid;
  }
};

template <int n>
struct Ewa {
  const Payoffs<n>& payoffs;
  Values<n> attractions{};
  double experience = 1;

  int act(Generator& random) const {
    Values<n> weights{1};
    for (int own = 1; own < n; ++own) {
      weights[own] = std::exp(10 * (attractions[own] - attractions[0]));
    }
    return pick(weights, random);
  }
  void observe(const Seen& seen) {
    const double kept = 0.95 * experience;
    experience = kept + 1;
    for (int own = 0; own < n; ++own) {
      const double felt = (own == seen.own ? 1 : 0.5) * payoffs[own][seen.others];
      attractions[own] = (kept * attractions[own] + felt) / experience;
    }
  }
};

template <int n>
struct RothErev {
  Values<n> propensities{};

  explicit RothErev(const Payoffs<n>& /*payoffs*/) { propensities.fill(5.0 / n); }
  int act(Generator& random) const { return pick(propensities, random); }
  void observe(const Seen& seen) {
    for (int own = 0; own < n; ++own) {
      const double share = own == seen.own ? 0.95 : 0.05 / (n - 1);
      propensities[own] = 0.999 * propensities[own] + share * seen.payoff;
    }
  }
};

/// For two actions, where the safest mixture has a closed form.
struct MinimaxQ {
  Payoffs<2> q{{{1, 1}, {1, 1}}};
  double epsilon = 0.2;
  double first_chance = 0.5;

  explicit MinimaxQ(const Payoffs<2>& /*payoffs*/) {}
  int act(Generator& random) const {
    if (random.uniform() < epsilon) return random.below(2);
    return static_cast<int>(random.uniform() >= first_chance);
  }
  void observe(const Seen& seen) {
    epsilon = epsilon > 1e-15 ? 0.999 * epsilon : 0;
    if (q[seen.own][seen.others] == seen.payoff) return;
    q[seen.own][seen.others] = seen.payoff;
    const auto& [a, b] = q[0];
    const auto& [c, d] = q[1];
    if (std::max(std::min(a, b), std::min(c, d)) < std::min(std::max(a, c), std::max(b, d))) {
      first_chance = (d - c) / (a - b - c + d);
    } else {
      first_chance = static_cast<double>(std::min(a, b) >= std::min(c, d));
    }
  }
};

struct LastingFollower : Follower {
  explicit LastingFollower(const Payoffs<2>& /*payoffs*/) {}
};

struct Rules {
  std::string games;
  int episodes;
  int rounds;
  int repetitions;
  double noise;
};

template <int n>
struct Game {
  Payoffs<n> first;
  Payoffs<n> second;

  /// The first player's total.
  template <class A, class B>
  double match(A& a, B&& b, const Rules& rules, Generator& random) const {
    const double noise = rules.noise;
    const auto executed = [&](int move) {
      return random.uniform() >= noise ? move : (move + 1 + random.below(n - 1)) % n;
    };
    double total = 0;
    for (int left = rules.rounds; left > 0; --left) {
      const int x = executed(a.act(random));
      const int y = executed(b.act(random));
      a.observe({x, y, first[x][y]});
      b.observe({y, x, second[y][x]});
      total += first[x][y];
    }
    return total;
  }
};

template <int n>
bool read(std::istream& file, Payoffs<n>& payoffs) {
  for (auto& row : payoffs) {
    for (double& payoff : row) file >> payoff;
  }
  return !file.fail();
}

/// `repetition(game, random)` gives the first player's total.
template <int n, class Repetition>
void in_each_game(const Rules& rules, Repetition repetition) {
  std::ifstream file(rules.games);
  Generator random;
  double games = 0;
  double total = 0;
  double variance = 0;
  for (Game<n> game{}; read<n>(file, game.first) && read<n>(file, game.second); ++games) {
    double sum = 0;
    double squares = 0;
    for (int left = rules.repetitions; left > 0; --left) {
      const double paid = repetition(game, random);
      sum += paid;
      squares += paid * paid;
    }
    total += sum;
    variance += std::max(0.0, squares - sum * sum / rules.repetitions);
  }
  const double rounds = games * rules.repetitions * rules.episodes * rules.rounds;
  std::printf("%.9g %.9g\n", total / rounds, std::sqrt(variance) / rounds);
}

template <int n, class A, class B = A>
void pair(const Rules& rules) {
  in_each_game<n>(rules, [&](const Game<n>& game, Generator& random) {
    A first{game.first};
    return game.match(first, B{game.second}, rules, random);
  });
}

/// The learner meets a new Tit For Tat and a new Grudger in turn.
template <class Learner>
void episodes(const Rules& rules) {
  in_each_game<2>(rules, [&](const Game<2>& game, Generator& random) {
    Learner learner{game.first};
    double total = 0;
    for (int episode = 0; episode < rules.episodes; ++episode) {
      if constexpr (requires { learner.state; }) learner.state = 0;
      total += episode % 2 == 0 ? game.match(learner, TitForTat{}, rules, random)
                                : game.match(learner, Grudger{}, rules, random);
    }
    return total;
  });
}

using Work = void (*)(const Rules&);

template <int n>
Work work_named(const std::string& name) {
  if (name == "fictitious-play") return pair<n, FictitiousPlay<n>>;
  if (name == "regret-matching") return pair<n, RegretMatching<n>>;
  if (name == "ewa") return pair<n, Ewa<n>>;
  if (name == "suite") return pair<n, RegretMatching<n>, RothErev<n>>;
  if (n != 2) return nullptr;
  if (name == "minimax-q") return pair<2, MinimaxQ>;
  if (name == "episodes-of-roth-erev") return episodes<RothErev<2>>;
  if (name == "episodes-of-q-learner") return episodes<LastingFollower>;
  return nullptr;
}

}  // namespace
}  // namespace plain

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  plain::Work work = nullptr;
  if (argc == 8 && words[3] == "2") work = plain::work_named<2>(words[1]);
  if (argc == 8 && words[3] == "5") work = plain::work_named<5>(words[1]);
  if (work == nullptr) {
    std::fputs("usage: plain_learners WORK GAMES 2|5 EPISODES ROUNDS REPETITIONS NOISE\n", stderr);
    return 2;
  }
  work({words[2], std::stoi(words[4]), std::stoi(words[5]), std::stoi(words[6]),
        std::stod(words[7])});
}
