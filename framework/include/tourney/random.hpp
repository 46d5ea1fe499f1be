#pragma once

#include <tourney/abi.h>
#include <tourney/random.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <tourney/detail/branches.hpp>

namespace tourney {

/// A player's own random stream in one match. Ask for it as an argument of `act` or `observe`,
/// and do not keep it. `tourney analyse` follows every draw but `uniform` and `word`.
class Random {
 public:
  /// `position` starts at `key`. Where both are 0, the first draw asks the host for the key.
  Random(std::uint64_t& position, const tourney_host& host, std::uint32_t lane,
         std::uint64_t key = 0)
      : position_(&position), key_(key), host_(&host), lane_(lane) {}
  /// For a lane whose key is known. A draw then calls nothing, so a loop over lanes can vectorise.
  Random(std::uint64_t& position, std::uint64_t key) : position_(&position), key_(key) {}
  explicit Random(detail::Branches& branches) : branches_(&branches) {}
  Random(const Random&) = delete;
  Random& operator=(const Random&) = delete;
  ~Random() = default;

  /// True with probability `p`.
  [[gnu::always_inline]] bool chance(double p) {
    if (branches_ != nullptr) return branches_->chance(p);
    if (host_ != nullptr) return chance_before_key(p);
    // The same in integers, since GCC vectorises no loop that compares doubles in only some lanes.
    const std::int64_t winning = draws_below(p);
    if ((winning == 0 || winning == all_draws) && *position_ == key_) return winning != 0;
    return static_cast<std::int64_t>(next_word() >> 11U) < winning;
  }

  /// Uniform on 0 to n - 1.
  [[gnu::always_inline]] int below(int n) {
    if (n <= 1) return 0;
    if (branches_ != nullptr) return branches_->below(n);
    return static_cast<int>(tourney_random_below(word(), static_cast<std::uint32_t>(n)));
  }

  /// An index, with a chance proportional to its weight.
  [[gnu::always_inline]] int pick(std::span<const double> weights) {
    if (branches_ != nullptr) return branches_->pick(weights);
    // A fast path for two, with the same result.
    if (weights.size() == 2) return weights[0] <= uniform() * (weights[0] + weights[1]) ? 1 : 0;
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
  [[gnu::always_inline]] double uniform() { return tourney_random_unit(word()); }

  /// 64 random bits.
  [[gnu::always_inline]] std::uint64_t word() {
    if (branches_ != nullptr) return branches_->word();
    if (host_ != nullptr && *position_ == 0) [[unlikely]] {
      *position_ = host_->stream_key(host_->context, lane_);
    }
    return next_word();
  }

 private:
  static constexpr std::int64_t all_draws = std::int64_t{1} << 53U;

  [[gnu::always_inline]] std::uint64_t next_word() {
    *position_ += TOURNEY_RANDOM_STEP;
    return tourney_random_mix(*position_);
  }

  /// If the answer is certain, it avoids a first draw, which would mark the match as random.
  bool chance_before_key(double p) {
    return *position_ == key_ && !(p > 0 && p < 1) ? p >= 1 : uniform() < p;
  }

  /// How many values of `uniform` are below `p`.
  [[gnu::always_inline]] static constexpr std::int64_t draws_below(double p) {
    const auto bits = std::bit_cast<std::int64_t>(p);
    if (bits <= 0 || bits > std::bit_cast<std::int64_t>(HUGE_VAL)) return 0;
    if (bits >= std::bit_cast<std::int64_t>(1.0)) return all_draws;
    const std::int64_t digits = (bits & (all_draws / 2 - 1)) + all_draws / 2;
    return ((digits - 1) >> std::min<std::int64_t>(1022 - (bits >> 52U), 63)) + 1;
  }

  std::uint64_t* position_ = nullptr;
  std::uint64_t key_ = 0;
  const tourney_host* host_ = nullptr;
  std::uint32_t lane_ = 0;
  detail::Branches* branches_ = nullptr;
};

}  // namespace tourney
