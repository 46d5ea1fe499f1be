#pragma once

#include <cstdint>

namespace tourney::host {

/// In lowest terms, with a positive denominator.
struct Fraction {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  [[nodiscard]] double value() const {
    return static_cast<double>(numerator) / static_cast<double>(denominator);
  }
  bool operator==(const Fraction&) const = default;
};

}  // namespace tourney::host
