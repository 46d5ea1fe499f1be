#pragma once

#include <tourney/abi.h>
#include <tourney/random.h>

#include <cstdint>
#include <span>
#include <tourney/detail/branches.hpp>

namespace tourney {

/// A player's own random stream in one match. Ask for it as an argument of `act` or `observe`,
/// and do not keep it. `tourney analyse` follows every draw but `uniform` and `word`.
class Random {
 public:
  /// `position` is 0 until the first draw.
  Random(std::uint64_t& position, const tourney_host& host, std::uint32_t lane)
      : position_(&position), host_(&host), lane_(lane) {}
  /// For a lane whose key is known. A draw then calls nothing, so a loop over lanes can vectorise.
  Random(std::uint64_t& position, std::uint64_t key) : position_(&position), key_(key) {}
  explicit Random(detail::Branches& branches) : branches_(&branches) {}
  Random(const Random&) = delete;
  Random& operator=(const Random&) = delete;
  ~Random() = default;

  /// True with probability `p`.
  bool chance(double p) {
    if (branches_ != nullptr) return branches_->chance(p);
    // If the answer is certain, avoid a first draw, which would mark the match as random.
    if (*position_ == 0 && (p <= 0 || p >= 1)) return p >= 1;
    return uniform() < p;
  }

  /// Uniform on 0 to n - 1.
  int below(int n) {
    if (n <= 1) return 0;
    if (branches_ != nullptr) return branches_->below(n);
    return static_cast<int>(tourney_random_below(word(), static_cast<std::uint32_t>(n)));
  }

  /// An index, with a chance proportional to its weight.
  int pick(std::span<const double> weights) {
    if (branches_ != nullptr) return branches_->pick(weights);
    double total = 0;
    for (const double weight : weights) total += weight;
    const double point = uniform() * total;
    double reached = 0;
    int index = 0;
    for (const double weight : weights.first(weights.size() - 1)) {
      reached += weight;
      index += reached <= point ? 1 : 0;
    }
    return index;
  }

  /// Uniform on [0, 1).
  double uniform() { return tourney_random_unit(word()); }

  /// 64 random bits.
  std::uint64_t word() {
    if (branches_ != nullptr) return branches_->word();
    if (host_ != nullptr && *position_ == 0) [[unlikely]] {
      key_ = host_->stream_key(host_->context, lane_);
    }
    *position_ = (*position_ == 0 ? key_ : *position_) + TOURNEY_RANDOM_STEP;
    return tourney_random_mix(*position_);
  }

 private:
  std::uint64_t* position_ = nullptr;
  std::uint64_t key_ = 0;
  const tourney_host* host_ = nullptr;
  std::uint32_t lane_ = 0;
  detail::Branches* branches_ = nullptr;
};

}  // namespace tourney
