#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace tourney::host {

/// The actions of the latest steps, from which episodes can be played again.
class ActionLog {
 public:
  /// Stands for the action of an environment that a step only reset.
  static constexpr std::uint8_t no_action = UINT8_MAX;

  /// It holds at least one step of `step_bytes`, and as many more as fit in `bytes`.
  ActionLog(std::size_t step_bytes, std::size_t bytes)
      : step_bytes_(step_bytes), capacity_(std::max<std::size_t>(1, bytes / step_bytes)) {
    actions_.reserve(capacity_ * step_bytes_);
  }

  /// Returns the copy.
  std::uint8_t* add(const std::uint8_t* actions) {
    if (steps_ < capacity_) actions_.resize(actions_.size() + step_bytes_);
    std::uint8_t* const copy = at(steps_++);
    std::copy_n(actions, step_bytes_, copy);
    return copy;
  }
  /// How many steps have been added.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] bool reaches(std::uint64_t step) const { return steps_ - step <= capacity_; }
  [[nodiscard]] std::uint8_t* at(std::uint64_t step) {
    return &actions_[step % capacity_ * step_bytes_];
  }

 private:
  std::size_t step_bytes_;
  std::size_t capacity_;
  std::vector<std::uint8_t> actions_;
  std::uint64_t steps_ = 0;
};

}  // namespace tourney::host
