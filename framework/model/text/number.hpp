#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/fraction.hpp"

/// Numbers as specs and flags write them: decimal in any locale, such as 0.5, 1e5 and 100_000.
/// Each parser throws SpecError, as "SUBJECT must be ..., not 'TEXT'".
namespace tourney::host {

std::uint64_t parse_whole(std::string_view subject, std::string_view text, std::uint64_t minimum,
                          std::uint64_t maximum);
std::int64_t parse_integer(std::string_view subject, std::string_view text, std::int64_t minimum,
                           std::int64_t maximum);
/// Takes a decimal or a fraction.
double parse_real(std::string_view subject, std::string_view text, double minimum, double maximum);
/// Such as -1/3, of whole numbers that fit 64 bits. It gives nothing for any other text.
std::optional<Fraction> parse_fraction(std::string_view text);
/// A whole number of any size, as plain digits.
std::string parse_big_integer(std::string_view subject, std::string_view text);

/// An exact number: `digits` times ten to the `exponent`.
struct Decimal {
  bool negative = false;
  std::string digits;
  std::int64_t exponent = 0;

  /// The result's digits neither start nor end with 0, so zero has no digits.
  static Decimal parse(std::string_view subject, std::string_view text);
};

/// A number as a program writes it, with nothing around it. It gives nothing for any other text.
template <class Number>
std::optional<Number> plain_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

/// A count for a message, as 1,000,000.
std::string grouped(double count);

}  // namespace tourney::host
