#include "tally/exact_payoffs.hpp"

#include <algorithm>
#include <array>
#include <bit>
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
  std::unordered_map<std::uint64_t, std::uint32_t> known;
  std::vector<DecimalPayoff> decimals;
  int exponent = INT_MAX;
  for (const auto& payoffs : game.payoffs) {
    std::vector<std::uint32_t>& own = kinds.emplace_back();
    own.reserve(payoffs.size());
    for (const double payoff : payoffs) {
      const auto [entry, fresh] =
          known.try_emplace(std::bit_cast<std::uint64_t>(payoff), known.size());
      own.push_back(entry->second);
      if (!fresh) continue;
      decimals.push_back(decimal_of(payoff, game));
      if (payoff != 0) exponent = std::min(exponent, decimals.back().exponent);
    }
  }
  if (exponent == INT_MAX) exponent = 0;
  units_in_one = std::pow(10.0L, -exponent) * static_cast<long double>(denominator);
  for (const DecimalPayoff& decimal : decimals) {
    Big& count = units.emplace_back(denominator / decimal.denominator * decimal.digits);
    for (int power = exponent; power < decimal.exponent; ++power) count *= 10;
  }
}

}  // namespace tourney::host
