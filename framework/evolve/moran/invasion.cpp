#include "evolve/moran/invasion.hpp"

#include <numeric>

#include "solver/markov/chain.hpp"
#include "solver/markov/wide_double.hpp"

namespace tourney::host {
namespace {

using Update = Evolution::Update;

/// With g(k) the odds that k of `type` become k - 1 and not k + 1, the products g(1) ... g(k) for
/// k from 0 to size - 1. Fixation from k has the share of the first k in their sum (Nowak,
/// Evolutionary Dynamics, chapter 6).
std::vector<WideDouble> odds_products(const Selection& selection, Update update, std::uint64_t size,
                                      std::size_t type, std::size_t rival) {
  std::vector<WideDouble> products{WideDouble(1)};
  products.reserve(size);
  for (std::uint64_t count = 1; count < size; ++count) {
    const auto own = static_cast<double>(count);
    const auto others = static_cast<double>(size - count);
    const double payoff = (own - 1) * selection(type, type) + others * selection(type, rival);
    const double rivals = own * selection(rival, type) + (others - 1) * selection(rival, rival);
    const double opponents = own + others - 1;
    WideDouble odds = selection.linear() ? selection.fitness<WideDouble>(rivals / opponents) /
                                               selection.fitness<WideDouble>(payoff / opponents)
                                         : WideDouble::exp((rivals - payoff) / opponents);
    if (update == Update::death_birth) {
      // The one who has died does not compete for its own place.
      odds = odds * (WideDouble(own) + WideDouble(others - 1) * odds) /
             (WideDouble(own - 1) + WideDouble(others) * odds);
    }
    products.push_back(products.back() * odds);
  }
  return products;
}

WideDouble sum(const std::vector<WideDouble>& terms) {
  return std::accumulate(terms.begin(), terms.end(), WideDouble(0));
}

}  // namespace

std::vector<double> fixation_by_count(const Selection& selection, Update update, std::uint64_t size,
                                      std::size_t type, std::size_t rival) {
  const std::vector<WideDouble> products = odds_products(selection, update, size, type, rival);
  const WideDouble total = sum(products);
  std::vector<double> chances{0};
  WideDouble reached(0);
  for (const WideDouble& product : products) {
    reached += product;
    chances.push_back(static_cast<double>(reached / total));
  }
  return chances;
}

RareMutation rare_mutation(const Selection& selection, Update update, std::uint64_t size) {
  struct Takeover {
    std::uint32_t to;
    WideDouble chance;
  };
  const auto types = static_cast<std::uint32_t>(selection.types());
  std::vector<std::vector<Takeover>> takeovers(types);
  RareMutation limit;
  limit.invasion.assign(types, std::vector<Proportion>(types, {1 / static_cast<double>(size)}));
  const auto add = [&](std::uint32_t resident, std::uint32_t mutant, WideDouble chance) {
    takeovers[resident].push_back({mutant, chance});
    limit.invasion[resident][mutant] = {static_cast<double>(chance)};
  };
  for (std::uint32_t type = 0; type < types; ++type) {
    for (std::uint32_t rival = 0; rival < type; ++rival) {
      const std::vector<WideDouble> products = odds_products(selection, update, size, type, rival);
      const WideDouble total = sum(products);
      add(rival, type, products.front() / total);
      add(type, rival, products.back() / total);
    }
  }
  // Scaling every transition alike changes no share, so the rate of mutation drops out.
  std::vector<std::uint32_t> order(types);
  std::iota(order.begin(), order.end(), 0);
  Chain<WideDouble> chain;
  chain.reduce(
      order, [&](std::uint32_t type) -> const auto& { return takeovers[type]; });
  for (const double share : chain.shares(0)) limit.stationary.push_back({share});
  return limit;
}

}  // namespace tourney::host
