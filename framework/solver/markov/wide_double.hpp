#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace tourney::analysis {

/// A number of at least 0, with a double's precision and a 64-bit exponent. Strong selection and
/// long runs of rare errors give chances, such as exp(-100000), whose ratios still matter.
class Magnitude {
 public:
  Magnitude() = default;
  explicit Magnitude(double value) : Magnitude(value, 0) {}

  static Magnitude exp(double x) {
    const double twos = std::round(x * std::numbers::log2e);
    return {std::exp(x - twos * std::numbers::ln2), static_cast<std::int64_t>(twos)};
  }

  explicit operator double() const { return over_power_of_two(0); }

  friend Magnitude operator*(Magnitude a, Magnitude b) {
    return {a.mantissa_ * b.mantissa_, a.exponent_ + b.exponent_};
  }
  friend Magnitude operator/(Magnitude a, Magnitude b) {
    return {a.mantissa_ / b.mantissa_, a.exponent_ - b.exponent_};
  }
  friend Magnitude operator+(Magnitude a, Magnitude b) {
    const std::int64_t exponent = std::max(a.exponent_, b.exponent_);
    return {a.over_power_of_two(exponent) + b.over_power_of_two(exponent), exponent};
  }
  Magnitude& operator+=(Magnitude other) { return *this = *this + other; }
  friend bool operator<=(Magnitude a, Magnitude b) {
    return a.exponent_ != b.exponent_ ? a.exponent_ < b.exponent_ : a.mantissa_ <= b.mantissa_;
  }

 private:
  static constexpr std::int64_t exponent_of_zero = -(std::int64_t{1} << 61U);

  Magnitude(double mantissa, std::int64_t exponent) {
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

}  // namespace tourney::analysis
