#pragma once

#include <cstdint>
#include <span>
#include <tourney/lane_array.hpp>
#include <vector>

#include "match/kernels/kernels.hpp"
#include "match/lane.hpp"
#include "model/game.hpp"

namespace tourney::host {

/// A table as the kernels' look-ups read it.
inline std::vector<std::uint8_t> padded_table(std::vector<std::uint8_t> table) {
  table.resize((table.size() + 15) / 16 * 16);
  return table;
}

/// Draws one of several options in each lane and round: a shock, or the next state.
///
/// A draw is a 64-bit number, and picks the first option whose cumulative chance times 2^64 exceeds
/// it. Its top byte is byte `round % 8` of word `round / 8` of the lane's stream, and nearly always
/// decides. The rest is the top of word `round` of the stream whose key is the mixed key.
class Lottery {
 public:
  /// `options` has a list for each index. The indices are the events, or else there is one.
  /// `stream` numbers this lottery's stream among those of a match's world.
  Lottery(std::span<const std::vector<Transition>> options, std::uint64_t stream,
          const kernels::Kernels& kernels);

  void start(LaneSpan lanes);
  void swap_lanes(std::size_t one, std::size_t other);

  /// Rounds must come in order. `out` must hold options, and will in its spare lanes too.
  void draw(std::uint64_t round, const void* indices, std::size_t lanes, std::uint8_t* out);
  [[nodiscard]] std::uint8_t option(std::size_t index, std::uint64_t draw) const;

 private:
  struct Option {
    /// The draws that go to later options start here.
    std::uint64_t end;
    std::uint8_t number;
  };

  void make_cuts();
  void make_rows();
  template <class Index>
  void pick_from_rows(const Index* indices, const std::uint8_t* bytes, std::size_t lanes,
                      std::uint8_t* out) const;

  const kernels::Kernels* kernels_;
  std::uint64_t stream_;
  std::vector<std::vector<Option>> options_;
  bool narrow_;
  /// The most options of an index, less one.
  std::size_t layers_ = 0;
  /// The tables of `kernels::Cuts`. Without chance, only the first. Empty if `rows_` is used.
  std::vector<std::uint8_t> cuts_;
  /// For large tables: the option for each top byte, in a row for each different list of options,
  /// and where each index's row starts.
  std::vector<std::uint8_t> rows_;
  std::vector<std::uint32_t> row_starts_;

  LaneArray<std::uint64_t> keys_;
  /// The top bytes of eight rounds, a row each.
  LaneArray<std::uint8_t> bytes_;
  LaneArray<std::uint32_t> undecided_;
};

}  // namespace tourney::host
