#include "spec/games/logit_market.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::host {
namespace {

/// The common price at which a seller who owns `owned` of the firms gains nothing by a change:
/// (p - c)(1 - owned * q) = mu, whose left side rises with p.
double equilibrium_price(const LogitMarket& market, std::size_t owned) {
  const auto too_low = [&](double price) {
    const double share = owned * market.demand(price, std::vector(market.firms, price));
    return (price - market.c) * (1 - share) < market.mu;
  };
  double low = market.c;
  double width = market.mu;
  while (too_low(low + width)) width *= 2;
  for (int halving = 0; halving < 100; ++halving) {
    width /= 2;
    if (too_low(low + width)) low += width;
  }
  return low;
}

}  // namespace

double LogitMarket::nash_price() const { return equilibrium_price(*this, 1); }

double LogitMarket::joint_profit_price() const { return equilibrium_price(*this, firms); }

double LogitMarket::demand(double price, std::vector<double> prices) const {
  // Summing in one order gives every seat the same bits.
  std::sort(prices.begin(), prices.end());
  double total = std::exp((a0 - a + price) / mu);
  for (const double other : prices) total += std::exp((price - other) / mu);
  return 1 / total;
}

}  // namespace tourney::host
