// What the classics keep of a match in place of its history. A random opening counts as rounds
// already played.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "classic.hpp"

namespace classics {

/// An argument of `act` or `observe` that marks a strategy whose totals grow without bound. The SDK
/// takes a strategy that asks for the Turn not to be finite-state, and seeks no table for it.
using Unbounded = Turn;

/// The set bits of each byte. On plain x86-64, `std::popcount` is a slow library call.
inline constexpr auto bit_counts = [] {
  std::array<std::uint8_t, 256> counts{};
  for (unsigned byte = 0; byte < counts.size(); ++byte) counts[byte] = std::popcount(byte);
  return counts;
}();

/// One player's last `length` moves. Moves from before the match read as C.
template <int length>
struct Window {
  using Bits = std::conditional_t<length <= 8, std::uint8_t, std::uint16_t>;

  /// 1 for D, with the latest move lowest: DCC is 0b100.
  Bits bits = 0;

  void push(Action move) { bits = static_cast<Bits>((bits * 2U + move) % (1U << length)); }
  [[nodiscard]] Action last() const { return bits & 1U; }
  [[nodiscard]] Action before_last() const { return (bits >> 1U) & 1U; }
  [[nodiscard]] int defections() const { return bit_counts[bits % 256] + bit_counts[bits / 256]; }
};

/// Counts rounds up to `limit` and then stops, which keeps a strategy finite-state.
template <int limit>
struct Clock {
  std::conditional_t<limit <= UINT8_MAX, std::uint8_t, std::uint16_t> rounds = 0;

  void tick() { rounds += running() ? 1 : 0; }
  [[nodiscard]] bool running() const { return rounds < limit; }
};

/// The totals and recent moves that most rules are stated in.
struct Record {
  std::int64_t rounds = 0;
  /// The opponent's defections.
  std::int64_t defections = 0;
  Window<2> own;
  Window<3> other;

  void observe(const Round& last, Unbounded /*unused*/ = {}) {
    ++rounds;
    defections += last.other();
    own.push(last.own());
    other.push(last.other());
  }

  /// The round about to be played, from 1.
  [[nodiscard]] std::int64_t next_round() const { return rounds + 1; }
  [[nodiscard]] double defection_rate() const {
    return static_cast<double>(defections) / static_cast<double>(std::max<std::int64_t>(rounds, 1));
  }
  /// Whether `count` of the rounds is at least sqrt(`chi_squared`) standard deviations from half.
  [[nodiscard]] bool differs_from_half(std::int64_t count, double chi_squared) const {
    const auto excess = static_cast<double>(2 * count - rounds);
    return excess * excess >= chi_squared * static_cast<double>(rounds);
  }
};

/// How the opponent has answered each of a player's moves, a round later.
struct Answers {
  /// By its own move: how many were answered, and how many of those with C.
  std::array<double, 2> asked{};
  std::array<double, 2> cooperated{};

  /// Adds the latest round of `record`.
  void add(const Record& record) {
    asked[record.own.before_last()] += 1;
    cooperated[record.own.before_last()] += opposite(record.other.last());
  }
};

/// How far a player's score is ahead of its opponent's, in a symmetric game.
struct Lead {
  explicit Lead(const Setup& setup) : stake(Dilemma(setup).temptation - Dilemma(setup).sucker) {}
  void observe(const Round& last) { points += stake * (last.own() - last.other()); }

  double stake;
  double points = 0;
};

/// Whether the length is known and at most `rounds` are left, this one included.
inline bool within_last(std::int64_t rounds, Turn turn) {
  return turn.length.known() && turn.length - turn.round <= rounds;
}

}  // namespace classics
