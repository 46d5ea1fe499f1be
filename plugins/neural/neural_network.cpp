// A player that is a small neural network on features of the history, as in Harper and others,
// "Reinforcement learning produces dominant strategies for the Iterated Prisoner's Dilemma" (2017).
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <tourney/strategy.hpp>
#include <vector>

namespace tourney {
namespace {

/// With the constant 1, which gives each unit its bias.
constexpr std::size_t inputs = 13;
using Inputs = std::array<float, inputs>;

/// Hidden units are worked out this many at a time, which compilers turn into vector arithmetic.
constexpr std::size_t block_units = 8;
using Units = std::array<float, block_units>;

struct Block {
  std::array<Units, inputs> in{};
  Units out{};
};

struct Network {
  std::vector<Block> blocks;
  float bias = 0;

  [[nodiscard]] float output(const Inputs& features) const {
    float total = bias;
    for (const Block& block : blocks) {
      Units units{};
      for (std::size_t input = 0; input < inputs; ++input) {
        for (std::size_t i = 0; i < block_units; ++i)
          units[i] += block.in[input][i] * features[input];
      }
      for (std::size_t i = 0; i < block_units; ++i)
        units[i] = std::max(units[i], 0.F) * block.out[i];
      for (const float unit : units) total += unit;
    }
    return total;
  }
};

constexpr std::int64_t weights_for(std::int64_t hidden) { return hidden * (inputs + 1) + 1; }

std::vector<float> read_numbers(std::string_view text) {
  constexpr std::string_view breaks = " ,;\t\n";
  constexpr double largest = 1e15;
  std::vector<float> numbers;
  for (auto at = text.find_first_not_of(breaks); at != std::string_view::npos;) {
    const std::string_view word = text.substr(at, text.find_first_of(breaks, at) - at);
    double number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size() ||
        !(std::abs(number) <= largest)) {
      throw Refusal("`weights` has '" + std::string(word) +
                    "', which is not a number from -1e15 to 1e15");
    }
    numbers.push_back(static_cast<float>(number));
    at = text.find_first_not_of(breaks, at + word.size());
  }
  return numbers;
}

Network read_network(const Setup& setup) {
  const std::int64_t hidden = setup.integer("hidden");
  const std::vector<float> weights = read_numbers(setup.text("weights"));
  if (std::ssize(weights) != weights_for(hidden)) {
    throw Refusal("`weights` has " + std::to_string(weights.size()) + " numbers, and " +
                  std::to_string(hidden) + " hidden units take " +
                  std::to_string(weights_for(hidden)));
  }
  Network network{std::vector<Block>((hidden + block_units - 1) / block_units), weights.back()};
  auto weight = weights.begin();
  for (std::int64_t unit = 0; unit < hidden; ++unit) {
    Block& block = network.blocks[unit / block_units];
    for (Units& units : block.in) units[unit % block_units] = *weight++;
    block.out[unit % block_units] = *weight++;
  }
  return network;
}

/// One player's past. A move is 1 for C, -1 for D, and 0 until it has been played.
struct Past {
  float last = 0;
  float before_last = 0;
  float defections = 0;

  void add(Action move) {
    before_last = last;
    last = move == cooperate ? 1 : -1;
    defections += move == cooperate ? 0 : 1;
  }
};

/// From -1 at none towards 1, and 0 at `half`.
float saturating(float count, float half) { return (count - half) / (count + half); }

struct NeuralNetwork {
  static constexpr std::array parameters{
      Parameter::integer("hidden", 8, 1, 256, "Units in its one hidden layer."),
      Parameter::text("weights", "",
                      "For each hidden unit, its 12 input weights, its bias and its output weight; "
                      "then the output's bias.")
          .required()};
  static Structure structure(std::string_view /*parameter*/, const Parameters& given) {
    return Structure::reals(weights_for(given.integer("hidden")));
  }

  explicit NeuralNetwork(const Setup& setup) : network(setup.keep(read_network(setup))) {}

  [[nodiscard]] Action act() const {
    const float per_round = rounds > 0 ? 1 / rounds : 0;
    const Inputs features{their_first,
                          their_second,
                          own.last,
                          own.before_last,
                          their.last,
                          their.before_last,
                          (2 * own.defections - rounds) * per_round,
                          (2 * their.defections - rounds) * per_round,
                          saturating(own.defections, 2),
                          saturating(their.defections, 2),
                          saturating(rounds, 5),
                          saturating(rounds, 100),
                          1};
    return network->output(features) > 0 ? cooperate : defect;
  }

  void observe(const Round& last) {
    own.add(last.own());
    their.add(last.other());
    if (rounds == 0) their_first = their.last;
    if (rounds == 1) their_second = their.last;
    rounds += 1;
  }

  const Network* network;
  Past own;
  Past their;
  float their_first = 0;
  float their_second = 0;
  float rounds = 0;
};

TOURNEY_STRATEGY(
    NeuralNetwork, "neural-network",
    "Cooperates if a neural network's output on 12 features of the history is above 0.",
    .source = "Harper and others (2017)", .needs = needs::two_by_two);

}  // namespace
}  // namespace tourney
