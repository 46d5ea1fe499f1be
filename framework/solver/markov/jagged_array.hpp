#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tourney::host {

/// Lists of different lengths in one block of memory, filled one after another.
template <class Item>
class JaggedArray {
 public:
  void add(const Item& item) { items_.push_back(item); }
  void end_row() { starts_.push_back(static_cast<std::uint32_t>(items_.size())); }
  void clear() {
    items_.clear();
    starts_.resize(1);
  }
  void reserve(std::size_t rows, std::size_t items) {
    starts_.reserve(rows + 1);
    items_.reserve(items);
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const Item> items() const { return items_; }
  std::span<const Item> operator[](std::size_t row) const {
    return {items_.data() + starts_[row], items_.data() + starts_[row + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<Item> items_;
};

}  // namespace tourney::host
