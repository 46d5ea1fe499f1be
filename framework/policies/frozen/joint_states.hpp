#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace tourney::host {

/// Numbers lists of equal length from 1, in the order in which they are first seen. A best response
/// looks up a million of them, so they lie in one block, with an open-addressed index.
class JointStateNumbers {
 public:
  explicit JointStateNumbers(std::size_t length) : length_(length), words_(length), slots_(64) {}

  /// One more than the highest number.
  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// Valid until the next call of `number`.
  std::span<const std::uint32_t> operator[](std::uint32_t number) const {
    return {&words_[number * length_], length_};
  }

  std::uint32_t number(std::span<const std::uint32_t> list) {
    std::uint32_t& slot = slot_of(list);
    if (slot != 0) return slot;
    words_.insert(words_.end(), list.begin(), list.end());
    slot = size_++;
    if (2 * std::size_t{size_} > slots_.size()) {
      slots_.assign(4 * slots_.size(), 0);
      for (std::uint32_t known = 1; known < size_; ++known) slot_of((*this)[known]) = known;
    }
    return size_ - 1;
  }

 private:
  std::uint32_t& slot_of(std::span<const std::uint32_t> list) {
    std::uint64_t hash = 0;
    for (const std::uint32_t word : list) hash = (hash + word) * 0x9E3779B97F4A7C15ULL;
    for (hash >>= 36U;; ++hash) {
      std::uint32_t& slot = slots_[hash & (slots_.size() - 1)];
      const std::uint32_t* const known = &words_[slot * length_];
      if (slot == 0 || std::mismatch(list.begin(), list.end(), known).first == list.end()) {
        return slot;
      }
    }
  }

  std::size_t length_;
  std::uint32_t size_ = 1;
  std::vector<std::uint32_t> words_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace tourney::host
