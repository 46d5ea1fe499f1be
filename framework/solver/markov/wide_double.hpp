#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace tourney::host {

/// A number of at least 0, with a double's precision and a 64-bit exponent. Strong selection and
/// long runs of rare errors give chances, such as exp(-100000), whose ratios still matter.
class WideDouble {
 public:
  WideDouble() = default;
  explicit WideDouble(double value) : WideDouble(value, 0) {}

  static WideDouble exp(double x) {
    const double twos = std::round(x * std::numbers::log2e);
    return {std::exp(x - twos * std::numbers::ln2), static_cast<std::int64_t>(twos)};
  }

  explicit operator double() const { return over_power_of_two(0); }

  friend WideDouble operator*(WideDouble a, WideDouble b) {
    return {a.mantissa_ * b.mantissa_, a.exponent_ + b.exponent_};
  }
  friend WideDouble operator/(WideDouble a, WideDouble b) {
    return {a.mantissa_ / b.mantissa_, a.exponent_ - b.exponent_};
  }
  friend WideDouble operator+(WideDouble a, WideDouble b) {
    const std::int64_t exponent = std::max(a.exponent_, b.exponent_);
    return {a.over_power_of_two(exponent) + b.over_power_of_two(exponent), exponent};
  }
  WideDouble& operator+=(WideDouble other) { return *this = *this + other; }
  friend bool operator<=(WideDouble a, WideDouble b) {
    return a.exponent_ != b.exponent_ ? a.exponent_ < b.exponent_ : a.mantissa_ <= b.mantissa_;
  }

 private:
  static constexpr std::int64_t exponent_of_zero = -(std::int64_t{1} << 61U);

  WideDouble(double mantissa, std::int64_t exponent) {
    int shift = 0;
    mantissa_ = std::frexp(mantissa, &shift);
    exponent_ = mantissa_ == 0 ? exponent_of_zero : exponent + shift;
  }

  [[nodiscard]] double over_power_of_two(std::int64_t exponent) const {
    const std::int64_t shift = exponent_ - exponent;
    if (shift == 0) return mantissa_;
    if (shift < -1100) return 0;
    return std::ldexp(mantissa_, static_cast<int>(std::min<std::int64_t>(shift, 1100)));
  }

  double mantissa_ = 0;
  std::int64_t exponent_ = exponent_of_zero;
};

}  // namespace tourney::host
