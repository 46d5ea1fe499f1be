#include "evolve/moran/invasion.hpp"

#include <numeric>
#include <utility>

#include "solver/markov/takeovers.hpp"
#include "solver/markov/wide_double.hpp"

namespace tourney::host {
namespace {

using Update = Evolution::Update;

/// The odds that `own` members of a type become one fewer, and not one more. `scores` are its mean
/// score and its rival's, each times `size` - 1.
WideDouble odds_of_loss(const Selection& selection, Update update, double size, double own,
                        std::pair<double, double> scores) {
  const auto [payoff, rivals] = scores;
  const double others = size - own;
  const double opponents = size - 1;
  const WideDouble odds = selection.linear() ? selection.fitness<WideDouble>(rivals / opponents) /
                                                   selection.fitness<WideDouble>(payoff / opponents)
                                             : WideDouble::exp((rivals - payoff) / opponents);
  if (update != Update::death_birth) return odds;
  // The one who has died does not compete for its own place.
  return odds * (WideDouble(own) + WideDouble(others - 1) * odds) /
         (WideDouble(own - 1) + WideDouble(others) * odds);
}

/// With g(k) those odds for k members, the products g(1) ... g(k) for k from 0 to size - 1.
/// Fixation from k has the share of the first k in their sum (Nowak, Evolutionary Dynamics,
/// chapter 6).
template <class Scores>
std::vector<WideDouble> odds_products(const Selection& selection, Update update, std::uint64_t size,
                                      Scores scores) {
  std::vector<WideDouble> products{WideDouble(1)};
  products.reserve(size);
  for (std::uint64_t count = 1; count < size; ++count) {
    const auto own = static_cast<double>(count);
    products.push_back(products.back() * odds_of_loss(selection, update, static_cast<double>(size),
                                                      own, scores(own)));
  }
  return products;
}

std::pair<double, double> matrix_scores(const Selection& selection, std::size_t type,
                                        std::size_t rival, double size, double own) {
  const double others = size - own;
  return {(own - 1) * selection(type, type) + others * selection(type, rival),
          own * selection(rival, type) + (others - 1) * selection(rival, rival)};
}

/// The same products, where the two types make up the one population.
std::vector<WideDouble> odds_products(const Selection& selection, Update update, std::uint64_t size,
                                      std::size_t type, std::size_t rival) {
  const auto members = static_cast<double>(size);
  if (selection.types().matrix()) {
    return odds_products(selection, update, size, [&](double own) {
      return matrix_scores(selection, type, rival, members, own);
    });
  }
  std::vector<double> counts(selection.types().size());
  return odds_products(selection, update, size, [&](double own) {
    counts[type] = own;
    counts[rival] = members - own;
    return std::pair((members - 1) * selection.mean_score(type, counts, false),
                     (members - 1) * selection.mean_score(rival, counts, false));
  });
}

WideDouble sum(const std::vector<WideDouble>& terms) {
  return std::accumulate(terms.begin(), terms.end(), WideDouble(0));
}

/// The resident of each population. The first population's changes fastest as `state` counts up.
std::vector<std::uint32_t> residents_of(const Types& types, std::size_t state) {
  std::vector<std::uint32_t> residents;
  for (const Types::Population& population : types.populations()) {
    residents.push_back(population.first + state % population.types());
    state /= population.types();
  }
  return residents;
}

/// A mutant meets only the other populations' residents, so its score does not depend on its count.
std::vector<Takeover> takeovers_by_seat(const Selection& selection, Update update,
                                        std::uint32_t state) {
  const Types& types = selection.types();
  const std::vector<std::uint32_t> residents = residents_of(types, state);
  std::vector<Takeover> takeovers;
  std::uint32_t stride = 1;
  for (std::size_t seat = 0; seat < residents.size(); ++seat) {
    const Types::Population& population = types.populations()[seat];
    const std::size_t column = types.column(residents, seat);
    const auto members = static_cast<double>(population.members);
    for (std::uint32_t mutant = population.first; mutant < population.end; ++mutant) {
      if (mutant == residents[seat]) continue;
      const auto products = odds_products(selection, update, population.members, [&](double) {
        return std::pair((members - 1) * selection(mutant, column),
                         (members - 1) * selection(residents[seat], column));
      });
      const WideDouble arrivals(members / (population.types() - 1));
      takeovers.push_back(
          {state + mutant * stride - residents[seat] * stride, arrivals / sum(products)});
    }
    stride *= population.types();
  }
  return takeovers;
}

RareMutation rare_mutation_by_seat(const Selection& selection, Update update) {
  const Types& types = selection.types();
  std::vector<std::vector<Takeover>> takeovers(monomorphic_states(types));
  for (std::uint32_t state = 0; state < takeovers.size(); ++state) {
    takeovers[state] = takeovers_by_seat(selection, update, state);
  }
  std::vector<double> shares(types.size());
  std::size_t state = 0;
  for (const double share : stationary_shares(takeovers)) {
    for (const std::uint32_t resident : residents_of(types, state++)) shares[resident] += share;
  }
  RareMutation limit;
  for (const double share : shares) limit.stationary.push_back({share});
  return limit;
}

}  // namespace

std::size_t monomorphic_states(const Types& types) {
  std::size_t states = 1;
  for (const Types::Population& population : types.populations()) states *= population.types();
  return states;
}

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

bool fixation_exceeds(const Selection& selection, Update update, std::uint64_t size,
                      double chance) {
  const auto members = static_cast<double>(size);
  const WideDouble most(1 / std::max(chance, 1e-300));
  WideDouble product(1);
  WideDouble total(1);
  for (std::uint64_t count = 1; count < size && total <= most; ++count) {
    const auto own = static_cast<double>(count);
    product = product * odds_of_loss(selection, update, members, own,
                                     matrix_scores(selection, 0, 1, members, own));
    total += product;
  }
  return total <= most;
}

RareMutation rare_mutation(const Selection& selection, Update update, std::uint64_t size) {
  if (selection.types().populations().size() > 1) return rare_mutation_by_seat(selection, update);
  const auto types = static_cast<std::uint32_t>(selection.types().size());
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
  for (const double share : stationary_shares(takeovers)) limit.stationary.push_back({share});
  return limit;
}

}  // namespace tourney::host
