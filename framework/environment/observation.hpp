#pragma once

#include <tourney/abi.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace tourney::host {

/// What one seat has seen, as a row of whole numbers. An environment gives it to its agent and the
/// Python bridge to a batched strategy, so that a policy trained in one can play in the other.
///
/// The row starts with the last `memory` rounds, the latest first. Each has a column for every
/// player as `tourney_round` numbers them, which holds the player's number of actions until it has
/// moved. Then come the game's state, if it has several, and the rounds played, if the length is
/// revealed.
class ObservationLayout {
 public:
  static constexpr std::uint32_t most_memory = 1000;

  /// The last three are as in `tourney_setup`.
  ObservationLayout(std::span<const std::uint32_t> actions, std::size_t memory,
                    std::uint32_t states, std::uint32_t start_state, std::uint64_t rounds)
      : players_(actions.size()),
        remembered_(memory * players_),
        has_state_(states > 1),
        has_clock_(rounds > 0) {
    const auto add_column = [&](std::uint64_t first, std::uint64_t size) {
      first_row_.push_back(static_cast<std::int64_t>(first));
      sizes_.push_back(size);
    };
    for (std::size_t column = 0; column < remembered_; ++column) {
      add_column(actions[column % players_], actions[column % players_] + 1);
    }
    if (has_state_) add_column(start_state, states);
    if (has_clock_) add_column(0, rounds + 1);
  }

  [[nodiscard]] std::size_t columns() const { return sizes_.size(); }
  /// [column]: how many values it can take.
  [[nodiscard]] const std::vector<std::uint64_t>& sizes() const { return sizes_; }

  /// Sets these rows of the table as they are before any round.
  void start(std::span<const std::uint32_t> rows, std::int64_t* table) const {
    const std::size_t width = columns();
    for (const std::uint32_t row : rows) std::copy_n(first_row_.data(), width, table + row * width);
  }

  /// Adds a round. The lane `first_lane + i` has the row `rows[i]`.
  void add(const tourney_round& round, bool opening, std::size_t first_lane,
           std::span<const std::uint32_t> rows, std::int64_t* table) const {
    const std::size_t width = columns();
    const auto set_column = [&](std::size_t column, const std::uint8_t* values) {
      for (std::size_t i = 0; i < rows.size(); ++i) {
        table[rows[i] * width + column] = values[first_lane + i];
      }
    };
    for (std::size_t i = 0; remembered_ > players_ && i < rows.size(); ++i) {
      std::int64_t* const row = table + rows[i] * width;
      std::copy_backward(row, row + remembered_ - players_, row + remembered_);
    }
    for (std::size_t player = 0; player < players_; ++player)
      set_column(player, round.moves[player]);
    if (opening) return;
    if (has_state_) set_column(remembered_, round.next_state);
    if (!has_clock_) return;
    for (const std::uint32_t row : rows) ++table[row * width + width - 1];
  }

 private:
  std::size_t players_;
  /// The columns that hold moves.
  std::size_t remembered_;
  bool has_state_;
  bool has_clock_;
  std::vector<std::int64_t> first_row_;
  std::vector<std::uint64_t> sizes_;
};

}  // namespace tourney::host
