#pragma once

#include <tourney/abi.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

namespace tourney {

/// Rows of one value a lane, each padded as the ABI pads its arrays and aligned to a cache line.
template <class T>
class LaneArray {
 public:
  LaneArray() = default;
  explicit LaneArray(std::size_t lanes, std::size_t rows = 1, T value = {}) {
    reset(lanes, rows, value);
  }

  /// Reuses its memory.
  void reset(std::size_t lanes, std::size_t rows = 1, T value = {}) {
    stride_ = (lanes + TOURNEY_LANE_BLOCK - 1) / TOURNEY_LANE_BLOCK * TOURNEY_LANE_BLOCK;
    values_.assign(stride_ * rows, value);
  }
  /// Adds rows, keeping those that it has.
  void extend(std::size_t rows) { values_.resize(stride_ * rows); }

  [[nodiscard]] T* row(std::size_t index = 0) { return values_.data() + index * stride_; }
  [[nodiscard]] const T* row(std::size_t index = 0) const {
    return values_.data() + index * stride_;
  }
  /// A lane of the first row.
  T& operator[](std::size_t lane) { return values_[lane]; }
  const T& operator[](std::size_t lane) const { return values_[lane]; }
  [[nodiscard]] std::size_t stride() const { return stride_; }

  void move_lane(std::size_t from, std::size_t to) {
    const std::size_t stride = stride_;
    for (std::size_t at = 0, end = values_.size(); at < end; at += stride) {
      values_[at + to] = values_[at + from];
    }
  }
  void swap_lanes(std::size_t one, std::size_t other) {
    const std::size_t stride = stride_;
    for (std::size_t at = 0, end = values_.size(); at < end; at += stride) {
      std::swap(values_[at + one], values_[at + other]);
    }
  }

 private:
  template <class U>
  struct Aligned {
    using value_type = U;
    static constexpr std::align_val_t line{64};
    static U* allocate(std::size_t n) {
      return static_cast<U*>(::operator new(n * sizeof(U), line));
    }
    static void deallocate(U* values, std::size_t /*n*/) { ::operator delete(values, line); }
    bool operator==(const Aligned&) const = default;
  };

  std::size_t stride_ = 0;
  std::vector<T, Aligned<T>> values_;
};

/// Every lane's stream key, for a strategy that draws from its first round.
inline LaneArray<std::uint64_t> stream_keys(const tourney_setup& setup) {
  LaneArray<std::uint64_t> keys(setup.lanes);
  for (std::uint32_t lane = 0; lane < setup.lanes; ++lane) {
    keys[lane] = setup.host->stream_key(setup.host->context, lane);
  }
  return keys;
}

}  // namespace tourney
