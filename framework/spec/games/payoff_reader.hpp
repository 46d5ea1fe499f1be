#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "model/fraction.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Throws unless the payoff is within the limits.
void check_payoff(double payoff, const Field& field);

/// Reads the payoffs of one game, and keeps those that are fractions exact.
class PayoffReader {
 public:
  double read(const Field& field);
  /// Keeps a fraction exact, for a field that was not read through `read`.
  void keep_if_fraction(const Field& field);
  /// For `Game::fractions`.
  [[nodiscard]] std::vector<Fraction> fractions() const;

 private:
  std::map<double, Fraction> fractions_;
  /// The fractions' least common denominator, as factors and as their product.
  std::vector<std::int64_t> factors_;
  double denominator_ = 1;
};

}  // namespace tourney::host
