#include "replay/folds.hpp"

#include <algorithm>

namespace tourney::host {
namespace {

constexpr std::size_t head_lines = 20;
/// With the head, a match of the default length is always shown whole.
constexpr std::size_t tail_lines = 200;
/// Random play seldom repeats itself for this long.
constexpr std::uint64_t shortest_fold = 12;

}  // namespace

void ReplayFolds::add(const RoundReport& round, std::uint64_t moves) {
  if (!round.opening) count_repeats(round.round, moves);
  if (head_.size() < head_lines) return head_.push_back({round});

  if (!tail_.empty() && tail_.back().period != 0 && repeats_[tail_.back().period] > 0) {
    tail_.back().last = round;
    ++tail_.back().rounds;
    return;
  }
  tail_.push_back({round});
  ++unfolded_;
  if (tail_.size() > tail_lines) {
    tail_.pop_front();
    gap_ = true;
  }
  for (std::uint32_t period = 1; period <= longest_period; ++period) {
    const std::uint64_t enough = std::max<std::uint64_t>(shortest_fold, 2 * period);
    if (std::min(repeats_[period], unfolded_) >= enough) return fold(period);
  }
}

void ReplayFolds::count_repeats(std::uint64_t round, std::uint64_t moves) {
  for (std::uint32_t period = 1; period <= longest_period; ++period) {
    const bool same = round >= period && moves == recent_[(round - period) % longest_period];
    repeats_[period] = same ? repeats_[period] + 1 : 0;
  }
  recent_[round % longest_period] = moves;
}

void ReplayFolds::fold(std::uint32_t period) {
  // A fold refers to the cycle above it, so one whole cycle must be shown since the last fold.
  const bool after_fold = unfolded_ < tail_.size();
  const std::uint64_t rounds = std::min(repeats_[period], unfolded_ - (after_fold ? period : 0));
  tail_.erase(tail_.end() - static_cast<std::ptrdiff_t>(rounds), tail_.end() - 1);
  tail_.back().rounds = rounds;
  tail_.back().period = period;
  unfolded_ = 0;
}

}  // namespace tourney::host
