// The one-off loop that tourney is measured against, and checked against: one match at a time,
// built with -O3 -march=native. It prints the first player's payoff per round, the standard error
// of that, and the second player's payoff.
#include <cstdio>
#include <fstream>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "plain_players.hpp"

namespace plain {
namespace {

/// KEY=VALUE arguments. A missing key reads as 0.
using Options = std::map<std::string, double>;

struct Dilemma {
  static constexpr int actions = 2;
  static double payoff(int own, int other) {
    static constexpr std::array<double, 4> table{3, 0, 5, 1};
    return table[own * 2 + other];
  }
};

/// A price from 1 to 15, and a share of the market that falls as it rises above the other's.
struct Market {
  static constexpr int actions = Pricer::actions;
  std::vector<double> table;
  Market() {
    for (int own = 0; own < actions; ++own) {
      for (int other = 0; other < actions; ++other)
        table.push_back((own + 1) / (1 + std::exp((own - other) / 3.0)));
    }
  }
  [[nodiscard]] double payoff(int own, int other) const { return table[own * actions + other]; }
};

class Experiment {
 public:
  explicit Experiment(Options& options)
      : rounds_(static_cast<long>(options["rounds"])),
        repetitions_(static_cast<long>(options["repetitions"])),
        noise_(options["noise"]),
        ending_(options["end_probability"]),
        opening_(static_cast<int>(options["random_opening"])),
        curve_(options["curves"] > 0 ? 2 * rounds_ : 0) {
    if (options["moves"] > 0) moves_.open("plain-moves.csv");
    if (options["pairings"] > 0) pairings_.reset(std::fopen("plain-pairings.csv", "w"));
  }

  template <class Game, class A, class B>
  void pairing(const Game& game, const A& a, const B& b) {
    const bool recording = moves_.is_open() || !curve_.empty() || pairings_;
    repeat([&] { return recording ? match<true>(game, a, b) : match<false>(game, a, b); });
  }

  /// Public goods for three: each contribution of 1 is doubled and shared.
  void three(const Cjal& learner) {
    repeat([&] {
      std::array<Cjal, 3> players{learner, learner, learner};
      Totals totals{};
      totals.rounds = static_cast<double>(rounds_);
      for (long round = 0; round < rounds_; ++round) {
        const std::array moves{players[0].act(random_), players[1].act(random_),
                               players[2].act(random_)};
        const double share = 2 * (3 - moves[0] - moves[1] - moves[2]) / 3.0;
        for (std::size_t seat = 0; seat < 3; ++seat)
          players[seat].observe({moves[seat], 0, share - 1 + moves[seat]});
        totals.own += share - 1 + moves[0];
        totals.other += share - 1 + moves[1];
      }
      return totals;
    });
  }

  void print() const {
    std::printf("%.9g %.9g %.9g\n", means_ / count_, std::sqrt(variances_) / count_,
                other_means_ / count_);
  }

 private:
  struct Totals {
    double own;
    double other;
    double rounds;
    /// Rounds by outcome, if the match is recorded.
    std::array<double, 4> outcomes;
    std::array<double, 4> final_outcomes;
  };

  template <class Play>
  void repeat(Play play) {
    Totals sum{};
    double own_own = 0;
    double own_rounds = 0;
    double rounds_rounds = 0;
    for (long i = 0; i < repetitions_; ++i) {
      const Totals t = play();
      sum = {sum.own + t.own, sum.other + t.other, sum.rounds + t.rounds, t.outcomes,
             t.final_outcomes};
      own_own += t.own * t.own;
      own_rounds += t.own * t.rounds;
      rounds_rounds += t.rounds * t.rounds;
    }
    const double mean = sum.own / sum.rounds;
    const double squares =
        std::max(0.0, own_own - 2 * mean * own_rounds + mean * mean * rounds_rounds);
    count_ += 1;
    means_ += mean;
    other_means_ += sum.other / sum.rounds;
    variances_ += squares / (sum.rounds * sum.rounds);
    if (pairings_) write_rows(sum);
  }

  /// The twelve fixed columns of pairings.csv, for a dilemma played once.
  void write_rows(Totals t) {
    for (int side = 0; side < 2; ++side) {
      const auto& [cc, cd, dc, dd] = t.outcomes;
      const auto& last = t.final_outcomes;
      const double n = t.rounds;
      std::fprintf(pairings_.get(), "%ld,%d,1,%.9g,0,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g\n",
                   static_cast<long>(count_), side, t.own / n, t.other / n, (dc - cd) / n,
                   (t.own - t.other) / n, (cc + cd) / n, cc / n,
                   (3 * last[0] + 5 * last[2] + last[3]) * 10 / n, last[0] * 10 / n);
      std::swap(t.own, t.other);
      std::swap(t.outcomes[1], t.outcomes[2]);
      std::swap(t.final_outcomes[1], t.final_outcomes[2]);
    }
  }

  template <bool recording, class Game, class A, class B>
  Totals match(const Game& game, A a, B b) {
    Generator random = random_;
    const double noise = noise_;
    const double ending = ending_;
    const long rounds = rounds_;
    const auto executed = [&](int move) {
      if (noise == 0 || random.uniform() >= noise) return move;
      return Game::actions == 2 ? 1 - move
                                : (move + 1 + random.below(Game::actions - 1)) % Game::actions;
    };
    for (int round = 0; round < opening_; ++round) {
      const int x = random.below(Game::actions);
      const int y = random.below(Game::actions);
      a.remember({x, y, 0});
      b.remember({y, x, 0});
    }
    Totals totals{};
    std::array<std::string, 2> moves;
    long round = 0;
    do {
      const int x = executed(a.act(random));
      const int y = executed(b.act(random));
      const double own = game.payoff(x, y);
      const double other = game.payoff(y, x);
      a.observe({x, y, own});
      b.observe({y, x, other});
      totals.own += own;
      totals.other += other;
      if (recording && !curve_.empty()) {
        curve_[2 * round] += own;
        curve_[2 * round + 1] += own * own;
      } else if (recording && pairings_) {
        totals.outcomes[(2 * x + y) & 3] += 1;
        if (10 * round >= 9 * rounds) totals.final_outcomes[(2 * x + y) & 3] += 1;
      } else if (recording) {
        moves[0] += "CD"[x];
        moves[1] += "CD"[y];
      }
    } while (++round != rounds && (ending == 0 || random.uniform() >= ending));
    if (recording && moves_.is_open()) {
      moves_ << moves[0] << ',' << moves[1] << '\n' << moves[1] << ',' << moves[0] << '\n';
    }
    random_ = random;
    totals.rounds = static_cast<double>(round);
    return totals;
  }

  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  long rounds_;
  long repetitions_;
  double noise_;
  double ending_;
  int opening_;
  std::vector<double> curve_;
  std::ofstream moves_;
  std::unique_ptr<std::FILE, Close> pairings_;
  Generator random_;
  double count_ = 0;
  double means_ = 0;
  double other_means_ = 0;
  double variances_ = 0;
};

/// The leaders are every `step`th, from 0.
bool run(const std::string& work, Options& options, Experiment& experiment) {
  const int step = std::max(1, static_cast<int>(options["step"]));
  if (work == "leaders") {
    for (int i = 0; i < 65'536; i += step) experiment.pairing(Dilemma{}, Leader{i}, Follower{});
  } else if (work == "leaders-round-robin") {
    for (int i = 0; i < 65'536; i += step) {
      for (int j = i + step; j < 65'536; j += step)
        experiment.pairing(Dilemma{}, Leader{i}, Leader{j});
    }
  } else if (work == "cjal") {
    experiment.pairing(Dilemma{}, Cjal{options["epsilon"]}, Cjal{options["epsilon"]});
  } else if (work == "three-cjals") {
    experiment.three(Cjal{options["epsilon"]});
  } else if (work == "market") {
    experiment.pairing(Market{}, Pricer{}, Pricer{});
  } else if (work == "grudger") {
    experiment.pairing(Dilemma{}, Grudger{}, TitForTat{});
  } else {
    return false;
  }
  return true;
}

}  // namespace
}  // namespace plain

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  plain::Options options;
  for (std::size_t i = 2; i < words.size(); ++i) {
    const std::size_t equals = words[i].find('=');
    options[words[i].substr(0, equals)] = std::stod(words[i].substr(equals + 1));
  }
  plain::Experiment experiment(options);
  if (words.size() < 2 || !plain::run(words[1], options, experiment)) {
    std::fputs("usage: plain_loop WORK [KEY=VALUE...]\n", stderr);
    return 2;
  }
  experiment.print();
}
