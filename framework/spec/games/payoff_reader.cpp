#include "spec/games/payoff_reader.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "model/limits.hpp"
#include "model/text/number.hpp"

namespace tourney::host {
namespace {

/// Whether it is a decimal of at most 15 digits, which a double gives back exactly.
bool is_short_decimal(const Fraction& fraction) {
  return 1'000'000'000 % fraction.denominator == 0 && std::abs(fraction.value()) < 1e6;
}

}  // namespace

void check_payoff(double payoff, const Field& field) {
  const double size = std::abs(payoff);
  if (size == 0 || (size >= limits::smallest_payoff && size <= limits::largest_payoff)) return;
  throw field.error(
      fmt::format("the payoff {} is past the limit: a payoff is 0, or {:g} to {:g} in size", payoff,
                  limits::smallest_payoff, limits::largest_payoff));
}

double PayoffReader::read(const Field& field) {
  const double payoff = field.real(-limits::largest_payoff, limits::largest_payoff);
  check_payoff(payoff, field);
  keep_if_fraction(field);
  return payoff;
}

void PayoffReader::keep_if_fraction(const Field& field) {
  const auto fraction = parse_fraction(field.node()->text);
  if (!fraction || is_short_decimal(*fraction)) return;
  field.resolve_as(fmt::format("{}/{}", fraction->numerator, fraction->denominator));
  const Fraction size{std::abs(fraction->numerator), fraction->denominator};
  fractions_.emplace(size.value(), size);

  std::int64_t missing = size.denominator;
  for (const std::int64_t factor : factors_) missing /= std::gcd(missing, factor);
  if (missing > 1) factors_.push_back(missing);
  denominator_ *= static_cast<double>(missing);
  if (denominator_ > limits::common_denominator) {
    throw field.error(fmt::format(
        "the fractions' common denominator passes the limit of {:g}; write some as decimals",
        limits::common_denominator));
  }
}

std::vector<Fraction> PayoffReader::fractions() const {
  std::vector<Fraction> all;
  all.reserve(fractions_.size());
  for (const auto& entry : fractions_) all.push_back(entry.second);
  return all;
}

}  // namespace tourney::host
