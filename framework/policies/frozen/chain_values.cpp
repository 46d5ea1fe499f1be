#include "policies/frozen/chain_values.hpp"

#include <numeric>

namespace tourney::host {
namespace {

/// With no more than about two steps a state, rows stay short in any order.
Chain<double> reduce(const MatchChain& chain) {
  std::vector<std::uint32_t> order(chain.size());
  std::iota(order.rbegin(), order.rend(), 0);
  if (chain.items().size() > 2 * chain.size()) order = removal_order(chain);
  Chain<double> reduced;
  reduced.reduce(order, [&](std::uint32_t from) { return chain[from]; });
  return reduced;
}

}  // namespace

LongRun::LongRun(const MatchChain& chain) : size_(chain.size()), reduced_(reduce(chain)) {}

std::vector<double> LongRun::means(std::vector<double> figure) const {
  std::vector<double> rounds(size_, 1);
  reduced_.total_to_later(rounds);
  reduced_.total_to_later(figure);
  for (std::size_t state = 0; state < size_; ++state) figure[state] /= rounds[state];
  reduced_.spread_from_anchors(figure);
  return figure;
}

std::vector<double> LongRun::rounds_to_settle() const {
  std::vector<double> rounds(size_);
  for (std::uint32_t state = 0; state < size_; ++state) {
    rounds[state] = reduced_.anchor(state) ? 1 : 0;
  }
  reduced_.complete_visits(rounds);
  for (double& visits : rounds) visits = visits > 0 ? 0 : 1;
  reduced_.total_to_anchor(rounds);
  return rounds;
}

// Discounting is a chance in each round of stepping to one more state, which pays nothing.
std::vector<double> discounted_values(const MatchChain& chain, const std::vector<double>& payoffs,
                                      double discount) {
  const auto end = static_cast<std::uint32_t>(chain.size());
  std::vector<double> values(end + 1);
  MatchChain ending;
  ending.reserve(end + 1, chain.items().size() + end);
  for (std::uint32_t state = 0; state < end; ++state) {
    values[state] = expected(chain[state], payoffs);
    for (const Step& step : chain[state]) {
      if (discount > 0) ending.add({step.to, step.event, step.chance * discount});
    }
    ending.add({end, 0, 1 - discount});
    ending.end_row();
  }
  ending.end_row();
  reduce(ending).total_to_anchor(values);
  return values;
}

}  // namespace tourney::host
