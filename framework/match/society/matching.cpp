#include "match/society/matching.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tourney::host {
namespace {

/// Uniform on 0 to count - 1. It leaves in `word` the randomness that it has not used: of 64 bits,
/// enough for a second draw among any number of agents.
std::size_t take_below(std::uint64_t& word, std::size_t count) {
  const auto product = static_cast<__uint128_t>(word) * count;
  word = static_cast<std::uint64_t>(product);
  return static_cast<std::size_t>(product >> 64U);
}

}  // namespace

Matching::Matching(const SocietyParts& parts)
    : parts_(parts),
      order_(parts.types.size()),
      free_(order_.size()),
      alone_(order_.size()),
      pairs_(order_.size() / 2 + 1) {
  std::iota(order_.begin(), order_.end(), 0);
  std::size_t most_neighbours = 0;
  for (std::size_t place = 0; parts.graph != nullptr && place < order_.size(); ++place) {
    most_neighbours = std::max(most_neighbours, (*parts.graph)[place].size());
  }
  choices_.resize(most_neighbours + 1);
}

std::span<const Matching::Pair> Matching::draw() {
  RandomStream random = parts_.random;
  const std::span order(order_);
  for (std::size_t i = 1; i < order.size(); i += 2) {
    std::uint64_t word = random.word();
    std::swap(order[i], order[take_below(word, i + 1)]);
    if (i + 1 < order.size()) std::swap(order[i + 1], order[take_below(word, i + 2)]);
  }
  parts_.random = random;
  const std::size_t pairs =
      parts_.graph == nullptr ? pair_in_order() : pair_neighbours(*parts_.graph);
  for (const std::uint32_t place : std::span(alone_).first(order.size() - 2 * pairs)) {
    parts_.agents.sit_out(parts_.agents.slot_of()[place]);
  }
  return std::span(pairs_).first(pairs);
}

std::size_t Matching::pair_in_order() {
  const std::size_t pairs = order_.size() / 2;
  for (std::size_t i = 0; i < pairs; ++i) pairs_[i] = {order_[2 * i], order_[2 * i + 1]};
  alone_.front() = order_.back();
  return pairs;
}

// Whether an agent is free cannot be predicted, so the loops advance pointers and do not branch.
// The stream and the pointers are copies, which stores of bytes cannot alias.
std::size_t Matching::pair_neighbours(const Graph& graph) {
  constexpr std::size_t longest_chunk = 128;
  const std::size_t chunk = std::min(longest_chunk, order_.size() / 32 + 1);
  std::fill(free_.begin(), free_.end(), 1);
  RandomStream random = parts_.random;
  std::uint8_t* const is_free = free_.data();
  std::uint32_t* const choices = choices_.data();
  std::uint32_t* alone = alone_.data();
  Pair* pair = pairs_.data();
  std::array<std::uint32_t, longest_chunk> waiting{};
  for (std::size_t first = 0; first < order_.size(); first += chunk) {
    std::uint32_t* end = waiting.data();
    for (const std::uint32_t place :
         std::span(order_).subspan(first, std::min(chunk, order_.size() - first))) {
      *end = place;
      end += is_free[place];
    }
    for (const std::uint32_t place : std::span(waiting.data(), end)) {
      __builtin_prefetch(graph[place].data());
    }
    for (const std::uint32_t place : std::span(waiting.data(), end)) {
      // Few are taken by an agent of their own chunk.
      if (is_free[place] == 0) continue;
      std::size_t count = 0;
      const auto consider = [&](auto neighbours) {
        for (const std::uint32_t next : neighbours) {
          choices[count] = next;
          count += is_free[next];
        }
      };
      // The usual number of neighbours gets an unrolled loop.
      const auto neighbours = graph[place];
      neighbours.size() == 4 ? consider(neighbours.first<4>()) : consider(neighbours);
      // With no choice, the draw is 0 and gives the agent itself.
      choices[count] = place;
      std::uint64_t word = random.word();
      const std::uint32_t partner = choices[take_below(word, count)];
      is_free[place] = is_free[partner] = 0;
      *pair = {place, partner};
      *alone = place;
      pair += static_cast<std::size_t>(count > 0);
      alone += static_cast<std::size_t>(count == 0);
    }
  }
  parts_.random = random;
  return pair - pairs_.data();
}

}  // namespace tourney::host
