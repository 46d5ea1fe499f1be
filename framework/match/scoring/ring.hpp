#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <tourney/lane_array.hpp>

#include "match/kernels/kernels.hpp"

namespace tourney::host {

/// The outcomes of a batch's latest rounds, a row each. The number of rows is a power of two.
class Ring {
 public:
  explicit Ring(std::size_t outcomes) : bytes_(kernels::outcome_bytes(outcomes)) {}

  void reset(std::size_t lanes, std::size_t rows) {
    rows_ = rows;
    pairs_.reset(lanes, rows * bytes_ / 2);
  }
  /// Makes room for more rounds. Those that it held can no longer be read.
  void extend(std::size_t rows) {
    rows_ = rows;
    pairs_.extend(rows * bytes_ / 2);
  }

  [[nodiscard]] void* row(std::uint64_t round) { return first_byte() + place(round, 0) * bytes_; }
  [[nodiscard]] std::uint16_t at(std::uint64_t round, std::size_t lane) {
    return bytes_ == 1 ? first_byte()[place(round, lane)] : pairs_[place(round, lane)];
  }
  /// Copies out one round's first lanes.
  void read(std::uint64_t round, std::size_t lanes, std::uint16_t* out) {
    if (bytes_ == 1) std::copy_n(first_byte() + place(round, 0), lanes, out);
    if (bytes_ == 2) std::copy_n(&pairs_[place(round, 0)], lanes, out);
  }
  /// Copies out one lane's rounds from `from` on. They are bytes, and do not wrap round the ring.
  void read_lane(std::uint64_t from, std::size_t lane, std::span<std::uint8_t> out) {
    const std::uint8_t* const first = first_byte() + place(from, lane);
    const std::size_t stride = pairs_.stride();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = first[i * stride];
  }
  /// Marks these lanes in a round as belonging to matches that are over.
  void blank(std::uint64_t round, std::size_t first, std::size_t end) {
    std::fill_n(first_byte() + place(round, first) * bytes_, (end - first) * bytes_, UINT8_MAX);
  }

  /// The rounds [from, to), which must not wrap round the end of the ring.
  [[nodiscard]] kernels::OutcomeRows rows(std::uint64_t from, std::uint64_t to, std::size_t lanes) {
    return {row(from), from, to - from, pairs_.stride(), lanes};
  }
  [[nodiscard]] kernels::OutcomeRows all(std::size_t lanes) { return rows(0, rows_, lanes); }

 private:
  std::uint8_t* first_byte() { return reinterpret_cast<std::uint8_t*>(pairs_.row()); }
  [[nodiscard]] std::size_t place(std::uint64_t round, std::size_t lane) const {
    return (round & (rows_ - 1)) * pairs_.stride() + lane;
  }

  std::size_t bytes_;
  std::size_t rows_ = 0;
  LaneArray<std::uint16_t> pairs_;
};

}  // namespace tourney::host
