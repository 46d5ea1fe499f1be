// The vector loops that play one round of a batch of state machines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <tourney/lane_array.hpp>
#include <tourney/round.hpp>

namespace classics {

/// A state's number times four, which is its row of transitions, plus one of the bits below.
using PackedState = std::int32_t;
inline constexpr PackedState defects_bit = 1;
inline constexpr PackedState uncertain_bit = 2;
inline constexpr PackedState row_bits = ~3;

/// A chance in units of 2^-30, rounded down. So many bits of a draw nearly always decide it.
using Threshold = std::int32_t;
inline constexpr int threshold_bits = 30;

/// Each lane's state in its machine. If the machines are small, a state is stored in a byte, so
/// that a vector advances four times as many.
class LaneStates {
 public:
  LaneStates() = default;
  /// `next` has a row for each state, and the last two an entry. All three must outlive it.
  LaneStates(std::span<const PackedState> starts, std::span<const PackedState> next,
             std::span<const double> cooperation, std::span<const Threshold> thresholds);

  [[nodiscard]] PackedState operator[](std::size_t lane) const {
    return small_ ? bytes_.current[lane] : ints_.current[lane];
  }
  void move_lane(std::size_t from, std::size_t to) {
    bytes_.current.move_lane(from, to);
    ints_.current.move_lane(from, to);
  }

  /// Without `keys`, no state may be uncertain.
  void act(const std::uint64_t* keys, std::uint64_t round, std::size_t lanes,
           tourney::Action* moves) const {
    if (small_) return bytes_.act(bytes_, keys, round, lanes, moves);
    ints_.act(ints_, keys, round, lanes, moves);
  }
  void advance(const tourney_round& round) {
    if (small_) return bytes_.advance(bytes_, round);
    ints_.advance(ints_, round);
  }

  /// The arrays with states of type T, and their loops for this CPU's best instruction set.
  template <class T>
  struct Arrays {
    tourney::LaneArray<T> current;
    std::span<const T> next;
    std::span<const double> cooperation;
    std::span<const Threshold> thresholds;
    void (*act)(const Arrays& arrays, const std::uint64_t* keys, std::uint64_t round,
                std::size_t lanes, tourney::Action* moves) = nullptr;
    void (*advance)(Arrays& arrays, const tourney_round& round) = nullptr;
  };

 private:
  bool small_ = false;
  /// Small tables are copied, with room for a whole vector to be read at their end.
  tourney::LaneArray<std::uint8_t> small_next_;
  tourney::LaneArray<Threshold> small_thresholds_;
  Arrays<std::uint8_t> bytes_;
  Arrays<PackedState> ints_;
};

}  // namespace classics
