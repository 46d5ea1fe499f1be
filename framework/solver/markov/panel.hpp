#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace tourney::host {

/// A few sparse rows of a matrix, interleaved so that one pass over another row updates them all.
template <class Number, std::size_t height>
class Panel {
 public:
  using Values = std::array<Number, height>;

  struct Column {
    Values values;
    /// A bit for each row that has an entry, even one that has underflowed to 0.
    std::uint32_t rows;
  };
  static_assert(height <= 32);

  void resize(std::size_t columns) {
    values_.resize(columns);
    rows_.resize(columns);
    unswept_.resize((columns + 63) / 64);
  }

  [[nodiscard]] bool has(std::uint32_t column, std::size_t row) const {
    return (rows_[column] >> row & 1U) != 0;
  }
  [[nodiscard]] Number at(std::uint32_t column, std::size_t row) const {
    return values_[column][row];
  }

  void add(std::uint32_t column, std::size_t row, Number value) {
    values_[column][row] += value;
    mark(column, 1U << row);
  }

  void add(std::uint32_t column, const Column& more, Number factor) {
    Values& values = values_[column];
#pragma GCC unroll 32
    for (std::size_t row = 0; row < height; ++row) values[row] += more.values[row] * factor;
    mark(column, more.rows);
  }

  /// Leaves the column empty.
  Column take(std::uint32_t column) {
    unswept_[column / 64] &= ~bit(column);
    return {std::exchange(values_[column], {}), std::exchange(rows_[column], 0)};
  }

  /// Visits the columns that have entries from left to right, those that `visit` fills included.
  /// Each must be taken before the next sweep.
  template <class Visit>
  void sweep(Visit visit) {
    for (std::uint32_t word = 0; word < unswept_.size(); ++word) {
      while (unswept_[word] != 0) {
        const std::uint32_t column = word * 64 + std::countr_zero(unswept_[word]);
        unswept_[word] &= unswept_[word] - 1;
        visit(column);
      }
    }
  }

 private:
  static std::uint64_t bit(std::uint32_t column) { return std::uint64_t{1} << (column % 64); }

  void mark(std::uint32_t column, std::uint32_t rows) {
    if (rows_[column] == 0) unswept_[column / 64] |= bit(column);
    rows_[column] |= rows;
  }

  std::vector<Values> values_;
  std::vector<std::uint32_t> rows_;
  std::vector<std::uint64_t> unswept_;
};

}  // namespace tourney::host
