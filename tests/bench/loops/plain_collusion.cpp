// The baseline of Calvano, Calzolari, Denicolò and Pastorello (2020) as a careful one-off loop. It
// caches each row's best action and value, and reads a whole row only when its best value falls.
// It shares no code with the product.
//
// Usage: plain_collusion RUNS BETA WINDOW. A run stops once no best action has changed for WINDOW
// rounds. It writes each firm's policy to plain-policies.bin, and prints the mean profit gain on
// the final cycles and the mean rounds of a run, each with its standard error.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <string>

#include "plain_players.hpp"

namespace plain {
namespace {

constexpr int prices = 15;
constexpr int states = prices * prices;
constexpr double alpha = 0.15;
constexpr double discount = 0.95;
constexpr double nash_price = 1.4729266600;
constexpr double joint_price = 1.9249809190;

double profit(double own, double other) {
  const auto weight = [](double price) { return std::exp((2 - price) / 0.25); };
  return (own - 1) * weight(own) / (weight(own) + weight(other) + 1);
}

/// [own * prices + other]
using Profits = std::array<double, states>;

Profits profits_on_grid() {
  const auto price = [](int i) {
    return nash_price + (joint_price - nash_price) * (1.2 * i / 14 - 0.1);
  };
  Profits table{};
  for (int i = 0; i < states; ++i) table[i] = profit(price(i / prices), price(i % prices));
  return table;
}

struct Firm {
  std::array<std::array<double, prices>, states> q{};
  std::array<double, states> highest{};
  std::array<std::uint8_t, states> best{};

  explicit Firm(const Profits& profits) {
    for (int i = 0; i < states; ++i) q[0][i / prices] += profits[i] / (prices * (1 - discount));
    q.fill(q[0]);
    for (int state = 0; state < states; ++state) rank(state);
  }

  void rank(int state) {
    const auto& row = q[state];
    int top = 0;
    double value = row[0];
    for (int price = 1; price < prices; ++price) {
      top = row[price] > value ? price : top;
      value = std::max(value, row[price]);
    }
    best[state] = static_cast<std::uint8_t>(top);
    highest[state] = value;
  }

  /// `exploring` is epsilon out of 2^32. One random word decides to explore, and picks the price.
  int act(int state, std::uint64_t exploring, Generator& random) const {
    const std::uint64_t word = random.word();
    return word >> 32U < exploring ? static_cast<int>((word & 0xFFFFFFFFU) * prices >> 32U)
                                   : best[state];
  }

  /// Returns whether the state's best price has changed.
  bool learn(int state, int price, double earned, int next) {
    double& value = q[state][price];
    value = (1 - alpha) * value + alpha * (earned + discount * highest[next]);
    const int before = best[state];
    if (value >= highest[state]) {
      highest[state] = value;
      best[state] = static_cast<std::uint8_t>(price);
    } else if (price == before) {
      rank(state);
    }
    return best[state] != before;
  }
};

struct Mean {
  double count = 0;
  double sum = 0;
  double squares = 0;
  void add(double value) {
    count += 1;
    sum += value;
    squares += value * value;
  }
  void print() const {
    std::printf("%.9g %.9g\n", sum / count,
                std::sqrt((squares - sum * sum / count) / (count - 1) / count));
  }
};

/// The firms' mean profit on the cycle that their best prices lead to.
double cycle_profit(const Firm& one, const Firm& two, int state, const Profits& profits) {
  const auto next = [&](int from) { return one.best[from] * prices + two.best[from]; };
  for (int round = 0; round < states; ++round) state = next(state);
  Mean mean;
  for (int at = state; mean.count == 0 || at != state; at = next(at))
    mean.add((profits[at] + profits[at % prices * prices + at / prices]) / 2);
  return mean.sum / mean.count;
}

void study(long runs, double beta, long window) {
  const Profits profits = profits_on_grid();
  const double competitive = profit(nash_price, nash_price);
  const double monopoly = profit(joint_price, joint_price);
  const double decay = std::exp(-beta);
  std::ofstream policies("plain-policies.bin", std::ios::binary);
  Generator random;
  Mean gains;
  Mean lengths;
  for (long run = 0; run < runs; ++run) {
    Firm one(profits);
    Firm two(profits);
    int state = random.below(states);
    double epsilon = 1;
    long round = 0;
    for (long end = window; round < end; epsilon *= decay) {
      const auto exploring =
          static_cast<std::uint64_t>(static_cast<std::int64_t>(epsilon * 0x1p32));
      const int x = one.act(state, exploring, random);
      const int y = two.act(state, exploring, random);
      const int next = x * prices + y;
      const bool first_changed = one.learn(state, x, profits[next], next);
      const bool second_changed = two.learn(state, y, profits[y * prices + x], next);
      state = next;
      ++round;
      if (first_changed || second_changed) end = round + window;
    }
    for (const Firm* firm : {&one, &two})
      policies.write(reinterpret_cast<const char*>(firm->best.data()), states);
    gains.add((cycle_profit(one, two, state, profits) - competitive) / (monopoly - competitive));
    lengths.add(static_cast<double>(round));
  }
  gains.print();
  lengths.print();
}

}  // namespace
}  // namespace plain

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fputs("usage: plain_collusion RUNS BETA WINDOW\n", stderr);
    return 2;
  }
  plain::study(std::stol(argv[1]), std::stod(argv[2]), std::stol(argv[3]));
}
