// The one-off loops for games with perception noise, states, turns and signals: Tit For Tat against
// Win-Stay, Lose-Shift, one match at a time. It prints what plain_loop does.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "plain_players.hpp"

namespace plain {
namespace {

using Table = std::array<double, 4>;
constexpr Table dilemma{3, 0, 5, 1};

/// A match so far. `x` and `y` are the moves that the two players will choose next.
struct Match {
  Generator random;
  double noise = 0;
  int x = 0;
  int y = 0;
  int state = 0;
  double own = 0;
  double other = 0;

  int with_error(int move) { return move ^ static_cast<int>(random.uniform() < noise); }
  void pay(const Table& table, int first, int second) {
    own += table[2 * first + second];
    other += table[2 * second + first];
  }
  void observe(int first_saw, int second_played, int second_saw) {
    x = first_saw;
    y = second_played ^ second_saw;
  }
};

void perception(Match& m, long rounds) {
  for (long round = 0; round < rounds; ++round) {
    m.pay(dilemma, m.x, m.y);
    const int first_saw = m.with_error(m.y);
    m.observe(first_saw, m.y, m.with_error(m.x));
  }
}

/// Mutual cooperation keeps the rich state, and restores it half of the time.
void transitions(Match& m, long rounds) {
  static constexpr std::array<Table, 2> tables{{{1, -1, 2, 0}, {0.2, -1, 1.2, 0}}};
  static constexpr std::array<Table, 2> to_rich{{{1, 0, 0, 0}, {0.5, 0, 0, 0}}};
  for (long round = 0; round < rounds; ++round) {
    const int x = m.with_error(m.x);
    const int y = m.with_error(m.y);
    m.pay(tables[m.state], x, y);
    m.state = static_cast<int>(m.random.uniform() >= to_rich[m.state][2 * x + y]);
    m.observe(y, y, x);
  }
}

/// A stock, of so many levels, scales the payoffs. It moves up with chance 0.6 after mutual
/// cooperation and 0.2 otherwise, down with the other of the two, or stays.
template <int levels>
void stock(Match& m, long rounds) {
  for (long round = 0; round < rounds; ++round) {
    const int x = m.with_error(m.x);
    const int y = m.with_error(m.y);
    m.own += dilemma[2 * x + y] * (m.state + 1);
    m.other += dilemma[2 * y + x] * (m.state + 1);
    static constexpr Table up{0.6, 0.2, 0.2, 0.2};
    const double luck = m.random.uniform();
    const int step = 2 * static_cast<int>(luck < up[2 * x + y]) - static_cast<int>(luck < 0.8);
    m.state = std::clamp(m.state + step, 0, levels - 1);
    m.observe(y, y, x);
  }
}

/// The mover pays 1 to give the other 3. Both choose in the first round.
void turns(Match& m, long rounds) {
  int y = m.with_error(0);
  for (long round = 0; round < rounds; round += 2) {
    const int x = m.with_error(m.x);
    m.observe(y, y, x);
    y = m.with_error(m.y);
    m.observe(y, y, x);
    m.own += 3 * (1 - y) - (1 - x);
    m.other += 3 * (1 - x) - (1 - y);
  }
}

/// In one round of ten each payoff is 1 lower, and cooperation looks like defection.
void signals(Match& m, long rounds) {
  static constexpr std::array<Table, 2> tables{dilemma, {2, -1, 4, 0}};
  for (long round = 0; round < rounds; ++round) {
    const int slump = static_cast<int>(m.random.uniform() < 0.1);
    m.pay(tables[slump], m.x, m.y);
    m.observe(m.y | slump, m.y, m.x | slump);
  }
}

template <void (*play)(Match&, long)>
void repeat(std::map<std::string, double>& options) {
  const double rounds = options["rounds"];
  const double count = options["repetitions"];
  const double noise = options["noise"];
  Generator random;
  double sum = 0;
  double squares = 0;
  double others = 0;
  for (auto left = static_cast<long>(count); left > 0; --left) {
    Match match{random, noise};
    play(match, static_cast<long>(rounds));
    random = match.random;
    sum += match.own;
    squares += match.own * match.own;
    others += match.other;
  }
  const double all = count * rounds;
  std::printf("%.9g %.9g %.9g\n", sum / all,
              std::sqrt(std::max(0.0, squares - sum * sum / count)) / all, others / all);
}

}  // namespace
}  // namespace plain

int main(int argc, char** argv) {
  using namespace plain;
  const std::vector<std::string> words(argv, argv + argc);
  std::map<std::string, double> options;
  for (std::size_t i = 2; i < words.size(); ++i) {
    const std::size_t equals = words[i].find('=');
    options[words[i].substr(0, equals)] = std::stod(words[i].substr(equals + 1));
  }
  const std::map<std::string, decltype(&repeat<turns>)> works{
      {"perception", repeat<perception>}, {"transitions", repeat<transitions>},
      {"stock-5", repeat<stock<5>>},      {"stock-30", repeat<stock<30>>},
      {"turns", repeat<turns>},           {"signals", repeat<signals>}};
  if (words.size() < 2 || !works.contains(words[1])) {
    std::fputs("usage: plain_states WORK [KEY=VALUE...]\n", stderr);
    return 2;
  }
  works.at(words[1])(options);
}
