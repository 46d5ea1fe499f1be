#include "model/text/number.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

#include "model/error.hpp"
#include "model/limits.hpp"
#include "model/text/names.hpp"

namespace tourney::host {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool take(std::string_view& text, std::string_view any_of) {
  if (text.empty() || any_of.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

/// Takes a sign if there is one, and says whether it is a minus.
bool take_sign(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

std::string take_digits(std::string_view& text) {
  std::string digits;
  while (!text.empty() && is_digit(text.front())) {
    digits += text.front();
    text.remove_prefix(1);
    if (text.size() > 1 && is_digit(text[1])) take(text, "_");
  }
  return digits;
}

std::optional<Decimal> scan_any_length(std::string_view text) {
  while (take(text, " ")) continue;
  Decimal number{take_sign(text), take_digits(text)};
  if (take(text, ".")) {
    const std::string fraction = take_digits(text);
    number.digits += fraction;
    number.exponent = -std::ssize(fraction);
  }
  if (number.digits.empty()) return std::nullopt;
  if (take(text, "eE")) {
    const bool negative = take_sign(text);
    const auto power = plain_number<int>(take_digits(text));
    if (!power) return std::nullopt;
    number.exponent += negative ? -*power : *power;
  }
  while (take(text, " ")) continue;
  if (!text.empty()) return std::nullopt;

  number.digits.erase(0, number.digits.find_first_not_of('0'));
  if (number.digits.empty()) return Decimal{};
  for (; number.digits.back() == '0'; ++number.exponent) number.digits.pop_back();
  return number;
}

bool too_long(const std::optional<Decimal>& number) {
  return number && number->digits.size() + std::abs(number->exponent) > limits::digits;
}

std::optional<Decimal> scan(std::string_view text) {
  auto number = scan_any_length(text);
  if (too_long(number)) number.reset();
  return number;
}

/// Such as 100.000, which is a hundred to some and a hundred thousand to others.
bool may_be_thousands(std::string_view text) {
  return !take_digits(text).empty() && take(text, ".") && take_digits(text) == "000" &&
         text.empty();
}

std::optional<std::string> integer_text(std::string_view text) {
  const auto number = scan(text);
  if (!number || number->exponent < 0 || may_be_thousands(text)) return std::nullopt;
  if (number->digits.empty()) return "0";
  return (number->negative ? "-" : "") + number->digits + std::string(number->exponent, '0');
}

SpecError refusal(std::string_view subject, std::string_view text, std::string_view wanted) {
  std::string hint;
  if (text.find(',') != std::string_view::npos || may_be_thousands(text)) {
    hint = "; write a decimal point and no other separator but _, as in 0.5 and 100_000";
  } else if (text.ends_with('%')) {
    hint = "; write 5% as 0.05";
  } else if (text.find('/') != std::string_view::npos && !parse_fraction(text)) {
    hint = "; a fraction is like 1/3: whole numbers of up to 18 digits, the second above 0";
  } else if (too_long(scan_any_length(text))) {
    hint = fmt::format("; the limit is {} digits", grouped(limits::digits));
  }
  return SpecError(fmt::format("{} must be {}, not {}{}", subject, wanted, shown(text), hint));
}

template <class Integer>
Integer parse_in_range(std::string_view subject, std::string_view text, Integer minimum,
                       Integer maximum) {
  const auto number = plain_number<Integer>(integer_text(text).value_or(""));
  if (number && *number >= minimum && *number <= maximum) return *number;
  throw refusal(subject, text, fmt::format("a whole number from {} to {}", minimum, maximum));
}

}  // namespace

std::uint64_t parse_whole(std::string_view subject, std::string_view text, std::uint64_t minimum,
                          std::uint64_t maximum) {
  return parse_in_range(subject, text, minimum, maximum);
}

std::int64_t parse_integer(std::string_view subject, std::string_view text, std::int64_t minimum,
                           std::int64_t maximum) {
  return parse_in_range(subject, text, minimum, maximum);
}

std::optional<Fraction> parse_fraction(std::string_view text) {
  const std::size_t bar = text.find('/');
  if (bar == std::string_view::npos) return std::nullopt;
  const auto above = plain_number<std::int64_t>(integer_text(text.substr(0, bar)).value_or(""));
  const auto below = plain_number<std::int64_t>(integer_text(text.substr(bar + 1)).value_or(""));
  if (!above || !below || *below <= 0 || *above == std::numeric_limits<std::int64_t>::min()) {
    return std::nullopt;
  }
  const std::int64_t common = std::gcd(*above, *below);
  return Fraction{*above / common, *below / common};
}

double parse_real(std::string_view subject, std::string_view text, double minimum, double maximum) {
  if (const auto fraction = parse_fraction(text)) {
    if (fraction->value() >= minimum && fraction->value() <= maximum) return fraction->value();
  }
  if (const auto exact = scan(text)) {
    const auto number = plain_number<double>(
        fmt::format("{}0{}e{}", exact->negative ? "-" : "", exact->digits, exact->exponent));
    if (number && *number >= minimum && *number <= maximum) return *number;
  }
  if (std::isfinite(maximum)) {
    throw refusal(subject, text, fmt::format("a number from {:.9g} to {:.9g}", minimum, maximum));
  }
  throw refusal(subject, text,
                std::isfinite(minimum) ? fmt::format("a finite number of at least {}", minimum)
                                       : "a finite number");
}

std::string parse_big_integer(std::string_view subject, std::string_view text) {
  auto digits = integer_text(text);
  if (!digits || digits->front() == '-') throw refusal(subject, text, "a whole number, 0 or more");
  return std::move(*digits);
}

Decimal Decimal::parse(std::string_view subject, std::string_view text) {
  auto number = scan(text);
  if (!number) throw refusal(subject, text, parse_fraction(text) ? "a decimal" : "a finite number");
  return std::move(*number);
}

std::string grouped(double count) {
  if (count >= 1e15) return fmt::format("{:.2g}", count);
  std::string digits = fmt::format("{:.0f}", count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
  return digits;
}

}  // namespace tourney::host
