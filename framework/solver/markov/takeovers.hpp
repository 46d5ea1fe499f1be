#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "solver/markov/chain.hpp"
#include "solver/markov/wide_double.hpp"

namespace tourney::host {

/// The chance that one mutant takes over a population, and the state that this leads to.
struct Takeover {
  std::uint32_t to;
  WideDouble chance;
};

/// The long-run share of each state, given the takeovers that leave it, when mutants are rare.
/// Scaling every transition alike changes no share, so the rate of mutation drops out.
inline std::vector<double> stationary_shares(const std::vector<std::vector<Takeover>>& takeovers) {
  std::vector<std::uint32_t> order(takeovers.size());
  std::iota(order.begin(), order.end(), 0);
  Chain<WideDouble> chain;
  chain.reduce(
      order, [&](std::uint32_t state) -> const auto& { return takeovers[state]; });
  return chain.shares(0);
}

}  // namespace tourney::host
