#pragma once

#include <tourney/random.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tourney::detail {

/// Replaces a random stream, to list every result of a call's draws with its probability. Repeat
/// the call until `advance` returns false. The draws are kept out of line, so that those of Random
/// are small enough to inline.
class Branches {
 public:
  [[gnu::noinline, gnu::cold]] bool chance(double p) {
    if (p <= 0 || p >= 1) return p >= 1;
    return pick(std::array{1 - p, p}) == 1;
  }

  [[gnu::noinline, gnu::cold]] int below(int n) {
    return pick(std::vector<double>(static_cast<std::size_t>(n), 1));
  }

  [[gnu::noinline, gnu::cold]] int pick(std::span<const double> weights) {
    double total = 0;
    std::vector<int> possible;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      total += weights[i];
      if (weights[i] > 0) possible.push_back(static_cast<int>(i));
    }
    if (possible.size() == 1) return possible[0];
    if (possible.empty() || depth_ == most_draws) {
      return static_cast<int>(word() % std::max<std::size_t>(weights.size(), 1));
    }
    if (depth_ == path_.size()) path_.push_back({0, possible.size()});
    const int index = possible[path_[depth_++].taken];
    probability_ *= weights[static_cast<std::size_t>(index)] / total;
    return index;
  }

  /// A draw with too many values to list. It still varies, so that rejection loops end.
  std::uint64_t word() { return tourney_random_word(0, untraced_++); }

  [[nodiscard]] bool drew() const { return depth_ > 0 || untraceable(); }
  [[nodiscard]] bool untraceable() const { return untraced_ > 0; }
  [[nodiscard]] double probability() const { return probability_; }

  /// Selects the next sequence of results, if there is one.
  bool advance() {
    while (!path_.empty() && ++path_.back().taken == path_.back().ways) path_.pop_back();
    depth_ = 0;
    probability_ = 1;
    return !path_.empty();
  }

 private:
  static constexpr std::size_t most_draws = 12;
  struct Fork {
    std::size_t taken;
    std::size_t ways;
  };
  std::vector<Fork> path_;
  std::size_t depth_ = 0;
  double probability_ = 1;
  std::uint64_t untraced_ = 0;
};

}  // namespace tourney::detail
