#pragma once

#include <cstddef>
#include <vector>

namespace tourney::host {

/// The symmetric logit market of Calvano, Calzolari, Denicolo and Pastorello (2020).
struct LogitMarket {
  std::size_t firms = 2;
  double a = 2;
  double a0 = 0;
  double c = 1;
  double mu = 0.25;

  [[nodiscard]] double nash_price() const;
  [[nodiscard]] double joint_profit_price() const;
  /// The demand for the firm that asks `price`, which is one of `prices`.
  [[nodiscard]] double demand(double price, std::vector<double> prices) const;
};

}  // namespace tourney::host
