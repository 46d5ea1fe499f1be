#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <tourney/lane_array.hpp>
#include <vector>

#include "match/chance.hpp"
#include "match/kernels/kernels.hpp"
#include "match/lane.hpp"
#include "match/seat.hpp"
#include "match/world/lottery.hpp"
#include "model/rules.hpp"

namespace tourney::host {

/// What comes between the executed moves and the seats' observations, where the game is not plain
/// or is not seen perfectly: whose moves count, the shock, the next state, and what each seat sees.
class World {
 public:
  /// Keeps references to its arguments. `actions` counts each seat's.
  World(const Rules& rules, std::span<const std::uint8_t> actions, const kernels::Kernels& kernels);

  /// Whether these matches have a world to step.
  static bool needed(const Rules& rules, const Lane& lane);

  /// Starts the matches, and tells the seats where they will find each round.
  void start(LaneSpan lanes, std::span<Seat> seats);
  /// Goes back to the start state, as at the start of a match.
  void restart();
  void swap_lanes(std::size_t one, std::size_t other);

  /// Takes a round's executed moves and their `outcomes`, which it corrects where a move stands,
  /// and writes the `events`. The two are one row if they are the same. Rounds must come in order.
  void step(std::uint64_t round, LaneSpan lanes, const kernels::Moves& moves, void* outcomes,
            void* events);
  /// The same for a round of a random opening, which has no noise, turns or transition.
  void show_opening(std::uint64_t round, LaneSpan lanes, const kernels::Moves& moves);

  /// [lane]: of the round that was last stepped.
  [[nodiscard]] const std::uint8_t* moves(std::size_t seat) const {
    return rows_.row(first_move_row + seat);
  }
  [[nodiscard]] const std::uint8_t* states() const { return rows_.row(state_row); }
  [[nodiscard]] const std::uint8_t* shocks() const { return rows_.row(shock_row); }
  [[nodiscard]] const std::uint8_t* next_states() const { return rows_.row(next_state_row); }

 private:
  /// The rows of `rows_`. Each seat's standing move has one.
  enum Row : std::size_t { state_row, shock_row, next_state_row, first_move_row };

  /// What one seat sees, where that is not simply the moves.
  struct Observer {
    explicit Observer(Noise own) : noise(std::move(own)) {}

    Noise noise;
    bool errs = false;
    /// By event. Empty without signals, or if `signal_source` is an earlier seat with the same.
    std::vector<std::uint8_t> signal_table;
    std::size_t signal_source = 0;
    bool rewarded = false;
    /// Its signal, or a row for each seat's move as it perceives it.
    LaneArray<std::uint8_t> seen;
    LaneArray<double> rewards;
  };

  void start_observer(std::size_t seat, LaneSpan lanes, Seat& player);
  /// For a round in which all seats move.
  [[nodiscard]] kernels::WorldRows kernel_rows(const std::uint8_t* executed);
  void reveal(std::size_t seat, const void* events, std::size_t lanes);
  void misperceive(std::size_t seat, std::uint64_t round, LaneSpan lanes);

  const Rules* rules_;
  const kernels::Kernels* kernels_;
  std::size_t outcomes_;
  std::span<const std::uint8_t> actions_;
  /// As in `kernels::WorldRows`.
  std::vector<std::uint8_t> movers_;
  std::optional<Lottery> shocks_;
  std::optional<Lottery> transitions_;
  std::vector<Observer> observers_;

  bool first_round_ = true;
  LaneArray<std::uint8_t> rows_;
  LaneArray<std::uint8_t> zeros_;
  /// Two rows that hold nothing from one call to the next.
  LaneArray<std::uint16_t> scratch_;
};

}  // namespace tourney::host
