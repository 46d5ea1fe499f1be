// Q-learners on a lattice with four neighbours, as a researcher would write them for one study.
//
// Usage: plain_society pairs|all-neighbours boltzmann|epsilon-greedy SIDE ROUNDS MEETINGS SOCIETIES
// Prints the mean payoff for a round, and its standard error over the societies.
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

#include "plain_players.hpp"

namespace {

using plain::Generator;

constexpr std::array<std::array<double, 2>, 2> payoffs{{{3, 0}, {5, 1}}};

/// Remembers one round, and explores with a fixed chance.
struct Greedy {
  std::array<std::array<double, 2>, 4> q{};
  int state = 0;

  int act(Generator& random) const {
    const double draw = random.uniform();
    if (draw < 0.05) return static_cast<int>(draw < 0.025);
    if (q[state][0] == q[state][1]) return random.below(2);
    return static_cast<int>(q[state][1] > q[state][0]);
  }
  void observe(const plain::Seen& seen) {
    double& value = q[state][seen.own];
    state = seen.own * 2 + seen.others;
    value = 0.9 * value + 0.1 * (seen.payoff + 0.9 * std::max(q[state][0], q[state][1]));
  }
};

template <class Agent>
class Society {
 public:
  Society(int side, int rounds) : rounds_(rounds), order_(static_cast<std::size_t>(side) * side) {
    std::iota(order_.begin(), order_.end(), 0);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        neighbours_.push_back({y * side + (x + 1) % side, y * side + (x + side - 1) % side,
                               (y + 1) % side * side + x, (y + side - 1) % side * side + x});
      }
    }
  }

  void meet_in_pairs(Generator& random) {
    for (int i = 1; i < size_; ++i) std::swap(order_[i], order_[random.below(i + 1)]);
    std::fill(free_.begin(), free_.end(), 1);
    for (const int place : order_) {
      if (free_[place] == 0) continue;
      std::array<int, 4> choices{};
      int count = 0;
      for (const int next : neighbours_[place]) {
        choices[count] = next;
        count += free_[next];
      }
      if (count == 0) continue;
      const int partner = choices[random.below(count)];
      free_[place] = free_[partner] = 0;
      play(agents_[place], agents_[partner], random);
    }
  }

  void meet_all_neighbours(Generator& random) {
    for (int place = 0; place < size_; ++place) {
      agents_[place].state = 0;
      watched_[place] = neighbours_[place][random.below(4)];
    }
    double sum = 0;
    for (int round = 0; round < rounds_; ++round) {
      for (int place = 0; place < size_; ++place) moves_[place] = agents_[place].act(random);
      for (int place = 0; place < size_; ++place) {
        int defectors = 0;
        for (const int next : neighbours_[place]) defectors += moves_[next];
        const auto& row = payoffs[moves_[place]];
        const double payoff = row[0] + (row[1] - row[0]) / 4 * defectors;
        agents_[place].observe({moves_[place], moves_[watched_[place]], payoff});
        sum += payoff;
      }
    }
    earned_ += sum;
    played_ += static_cast<double>(size_) * rounds_;
  }

  [[nodiscard]] double mean_payoff() const { return earned_ / played_; }

 private:
  void play(Agent& one, Agent& other, Generator& random) {
    one.state = other.state = 0;
    double sum = 0;
    for (int round = 0; round < rounds_; ++round) {
      const int first = one.act(random);
      const int second = other.act(random);
      one.observe({first, second, payoffs[first][second]});
      other.observe({second, first, payoffs[second][first]});
      sum += payoffs[first][second] + payoffs[second][first];
    }
    earned_ += sum;
    played_ += 2 * rounds_;
  }

  int rounds_;
  std::vector<int> order_;
  int size_ = static_cast<int>(order_.size());
  std::vector<std::array<int, 4>> neighbours_;
  std::vector<Agent> agents_ = std::vector<Agent>(size_);
  std::vector<std::uint8_t> free_ = std::vector<std::uint8_t>(size_);
  std::vector<std::uint8_t> moves_ = std::vector<std::uint8_t>(size_);
  std::vector<int> watched_ = std::vector<int>(size_);
  double earned_ = 0;
  double played_ = 0;
};

template <class Agent>
void run(bool pairs, int side, int rounds, int meetings, int societies) {
  Generator random;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < societies; ++i) {
    Society<Agent> society(side, rounds);
    for (int meeting = 0; meeting < meetings; ++meeting) {
      pairs ? society.meet_in_pairs(random) : society.meet_all_neighbours(random);
    }
    sum += society.mean_payoff();
    squares += society.mean_payoff() * society.mean_payoff();
  }
  const double mean = sum / societies;
  std::printf("%.9g %.9g\n", mean,
              std::sqrt((squares / societies - mean * mean) / (societies - 1)));
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 6) return 2;
  (words[1] == "boltzmann" ? run<plain::Follower>
                           : run<Greedy>)(words[0] == "pairs", std::stoi(words[2]),
                                          std::stoi(words[3]), std::stoi(words[4]),
                                          std::stoi(words[5]));
}
