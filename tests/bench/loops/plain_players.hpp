// The players as a researcher would write them for one experiment: no plugins, no batches, sizes
// known to the compiler. They share no code with the product.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace plain {

/// xoroshiro128+ (Blackman and Vigna, 2018).
struct Generator {
  std::uint64_t a = 0x243F6A8885A308D3;
  std::uint64_t b = 0x13198A2E03707344;

  std::uint64_t word() {
    const std::uint64_t sum = a + b;
    b ^= a;
    a = std::rotl(a, 24) ^ b ^ (b << 16U);
    b = std::rotl(b, 37);
    return sum;
  }
  double uniform() {
    return static_cast<double>(static_cast<std::int64_t>(word() >> 11U)) * 0x1p-53;
  }
  int below(int n) { return static_cast<int>(uniform() * n); }
};

/// A player sees its own move, the others' as one number, and its payoff.
struct Seen {
  int own;
  int others;
  double payoff;
};

/// In the paper's own terms: 1 is C, and state 0 has the top bit of the index.
struct Leader {
  int index;
  int state = 15;

  int act(Generator& /*random*/) const { return 1 - (index >> (15 - state) & 1); }
  void remember(const Seen& seen) {
    state = (state * 4 + (1 - seen.own) * 2 + 1 - seen.others) & 15;
  }
  void observe(const Seen& seen) { remember(seen); }
};

struct Follower {
  std::array<std::array<double, 2>, 16> q{};
  double temperature = 5;
  int state = 0;

  int act(Generator& random) const {
    const double gap = q[state][1] - q[state][0];
    // Equation 6 would overflow out here, where the answer is plain.
    if (std::abs(gap) > 40 * temperature) return gap > 0 ? 1 : 0;
    return random.uniform() < 1 / (1 + std::exp(gap / temperature)) ? 0 : 1;
  }
  void remember(const Seen& seen) { state = (state * 4 + seen.own * 2 + seen.others) & 15; }
  void observe(const Seen& seen) {
    double& value = q[state][seen.own];
    remember(seen);
    value = 0.9 * value + 0.1 * (seen.payoff + 0.999 * std::max(q[state][0], q[state][1]));
    temperature *= 0.999;
  }
};

struct Cjal {
  double epsilon;
  std::array<double, 2> total{};
  std::array<double, 2> visits{};

  int act(Generator& random) const {
    if (visits[0] + visits[1] < 400) return random.below(2);
    const double cooperating = total[0] / visits[0];
    const double defecting = total[1] / visits[1];
    const int best =
        cooperating == defecting ? random.below(2) : static_cast<int>(defecting > cooperating);
    return random.uniform() < epsilon ? 1 - best : best;
  }
  void remember(const Seen& /*seen*/) {}
  void observe(const Seen& seen) {
    total[seen.own] += seen.payoff;
    visits[seen.own] += 1;
  }
};

/// Memory-one epsilon-greedy Q-learning with 15 actions a player.
struct Pricer {
  static constexpr int actions = 15;
  std::array<std::array<double, actions>, static_cast<std::size_t>(actions) * actions> q{};
  int state = 0;

  int act(Generator& random) const {
    if (random.uniform() < 0.1) return random.below(actions);
    const auto& row = q[state];
    const double* best = std::max_element(row.begin(), row.end());
    const auto ties = static_cast<int>(std::count(best, row.end(), *best));
    for (int skip = ties > 1 ? random.below(ties) : 0; skip > 0; --skip) {
      best = std::find(best + 1, row.end(), *best);
    }
    return static_cast<int>(best - row.begin());
  }
  void remember(const Seen& seen) { state = seen.own * actions + seen.others; }
  void observe(const Seen& seen) {
    double& value = q[state][seen.own];
    remember(seen);
    value = 0.9 * value +
            0.1 * (seen.payoff + 0.95 * *std::max_element(q[state].begin(), q[state].end()));
  }
};

struct TitForTat {
  int next = 0;
  int act(Generator& /*random*/) const { return next; }
  void remember(const Seen& seen) { next = seen.others; }
  void observe(const Seen& seen) { remember(seen); }
};

struct Grudger {
  int wronged = 0;
  int act(Generator& /*random*/) const { return wronged; }
  void remember(const Seen& seen) { wronged |= seen.others; }
  void observe(const Seen& seen) { remember(seen); }
};

}  // namespace plain
