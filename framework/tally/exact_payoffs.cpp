#include "tally/exact_payoffs.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <cmath>
#include <numeric>
#include <string>
#include <unordered_map>

namespace tourney::host {
namespace {

/// `digits` times ten to the `exponent`, over `denominator`.
struct DecimalPayoff {
  long long digits;
  int exponent;
  long long denominator = 1;
};

DecimalPayoff decimal_of(double value, const Game& game) {
  if (const Fraction* size = game.fraction_of(value)) {
    return {value < 0 ? -size->numerator : size->numerator, 0, size->denominator};
  }
  std::array<char, 32> text{};
  char* const end =
      std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific).ptr;
  char* const mark = std::find(text.begin(), end, 'e');
  std::string digits(text.begin(), mark);
  std::erase(digits, '.');
  const int places = static_cast<int>(digits.size()) - (digits.front() == '-' ? 2 : 1);
  return {std::stoll(digits), std::stoi(std::string(mark + 1, end)) - places};
}

}  // namespace

ExactPayoffs::ExactPayoffs(const Game& game) {
  Big denominator = 1;
  for (const Fraction& fraction : game.fractions) {
    const auto rest = static_cast<std::int64_t>(denominator % fraction.denominator);
    denominator *= fraction.denominator / std::gcd(rest, fraction.denominator);
  }
  // A large game has few different payoffs.
  std::unordered_map<double, Big> distinct;
  for (const auto& payoffs : game.payoffs) {
    for (const double payoff : payoffs) distinct.try_emplace(payoff);
  }
  int exponent = INT_MAX;
  std::vector<DecimalPayoff> decimals;
  for (const auto& [payoff, count] : distinct) {
    decimals.push_back(decimal_of(payoff, game));
    if (payoff != 0) exponent = std::min(exponent, decimals.back().exponent);
  }
  if (exponent == INT_MAX) exponent = 0;
  units_in_one = std::pow(10.0L, -exponent) * static_cast<long double>(denominator);
  auto decimal = decimals.begin();
  for (auto& [payoff, count] : distinct) {
    count = denominator / decimal->denominator * decimal->digits;
    for (int power = exponent; power < decimal->exponent; ++power) count *= 10;
    ++decimal;
  }
  for (const auto& payoffs : game.payoffs) {
    std::vector<Big>& own = units.emplace_back();
    own.reserve(payoffs.size());
    for (const double payoff : payoffs) own.push_back(distinct.at(payoff));
  }
}

}  // namespace tourney::host
