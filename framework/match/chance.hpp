// The referee's own randomness: when a match ends, how it opens, and which moves noise changes.
#pragma once

#include <cstdint>
#include <span>
#include <tourney/lane_array.hpp>
#include <vector>

#include "match/kernels/kernels.hpp"
#include "match/lane.hpp"
#include "model/rules.hpp"

namespace tourney::host {

/// The entrants of a pairing, whose own noises count. None stands for entrants that have none.
using SeatedEntrants = std::span<const LoadedEntrant* const>;

bool any_misperceives(const Rules& rules, SeatedEntrants seats);

/// Where the rules themselves hold chance. Every shortcut asks this, so a new source of chance is
/// added here and nowhere else.
struct Chance {
  /// In a match's opening or length, or in who meets whom.
  bool at_start;
  /// In every round, so that play never settles.
  bool in_play;
};
Chance chance_in(const Rules& rules, SeatedEntrants seats = {});

/// Whether every match is random, whatever its players draw.
inline bool has_chance(const Rules& rules, SeatedEntrants seats = {}) {
  const Chance chance = chance_in(rules, seats);
  return chance.at_start || chance.in_play;
}

/// Whether one match of a pairing can stand for all, if its players draw no random number.
bool matches_are_alike(const Rules& rules, SeatedEntrants seats = {});

/// The length of each match, under rules whose lengths vary.
class MatchLengths {
 public:
  explicit MatchLengths(const Rules& rules);
  [[nodiscard]] std::uint64_t of(const Lane& lane, std::uint64_t episode) const;

 private:
  const Rules* rules_;
  std::uint64_t longest_;
  double log_survival_;
};

/// Sets the length of each match, under rules whose lengths vary. Also sorts the lanes, the longest
/// first, so that a match that ends leaves no gap.
void draw_lengths(const Rules& rules, LaneSpan lanes);

/// Sets the intended moves of one round of a random opening. `round` runs on over the episodes.
void draw_opening(LaneSpan lanes, std::uint64_t round, const kernels::Moves& moves);

/// The noise in a batch's moves, or in how one seat sees them.
class Noise {
 public:
  Noise(const Rules& rules, const kernels::Kernels& kernels);

  /// Each is false if there is no such noise, and nothing is then to be drawn.
  bool start(LaneSpan lanes);
  bool start_perception(LaneSpan lanes, std::size_t observer);
  void swap_lanes(std::size_t one, std::size_t other);

  /// Sets the noise of `moves`. Rounds must come in order.
  void draw(std::uint64_t round, LaneSpan lanes, kernels::Moves& moves) {
    if (round % 64 == 0) [[unlikely]]
      mark(round, lanes);
    moves.noise = marks_.row(round % 64 / 8 * seats_);
    moves.noise_bit = static_cast<std::uint8_t>(1U << (round % 8));
    if (!flips_) [[unlikely]]
      replace(round, lanes.size(), moves);
  }

  /// For a match that is played alone, noise is drawn a stretch of many blocks of 64 rounds at
  /// once.
  static constexpr std::size_t stretch_blocks = 64;
  struct BlockMarks {
    /// [seat * stretch_blocks]: a bit for each round.
    const std::uint64_t* words;
    std::size_t seats;

    [[nodiscard]] std::size_t strikes(std::size_t seat, std::uint64_t round) const {
      return words[seat * stretch_blocks] >> (round % 64) & 1U;
    }
    [[nodiscard]] std::uint64_t any() const {
      std::uint64_t marks = words[0] | words[stretch_blocks];
      for (std::size_t seat = 2; seat < seats; ++seat) marks |= words[seat * stretch_blocks];
      return marks;
    }
  };
  void draw_stretch(std::size_t lane, std::uint64_t first_round);
  [[nodiscard]] BlockMarks block_of_stretch(std::size_t block) const {
    return {&stretch_[block], seats_};
  }
  /// The outcome that is executed in a round of that block. The game has at most 255 outcomes.
  [[nodiscard]] std::size_t executed(BlockMarks marks, std::size_t lane, std::uint64_t round,
                                     std::size_t intended) const;

 private:
  template <class Key>
  bool fetch_keys(LaneSpan lanes, Key key);
  void mark(std::uint64_t round, LaneSpan lanes);
  void replace(std::uint64_t round, std::size_t lanes, kernels::Moves& moves);

  const Rules* rules_;
  const kernels::Kernels* kernels_;
  /// [seat]
  std::vector<double> chances_;
  std::size_t seats_;
  /// Whether every seat has two actions, so that noise need only flip a move and not draw another.
  bool flips_;
  // Each has a row for each seat. `marks_` has eight times as many: a bit for each of 64 rounds,
  // set where noise strikes.
  LaneArray<std::uint64_t> keys_;
  LaneArray<std::uint8_t> marks_;
  LaneArray<std::uint64_t> replacement_keys_;
  LaneArray<std::uint8_t> shifts_;
  /// [seat * stretch_blocks + block]
  std::vector<std::uint64_t> stretch_;
  /// [seat * outcomes + outcome]: the seat's move. Filled by the first `draw_stretch`.
  std::vector<std::uint8_t> moves_by_outcome_;
};

}  // namespace tourney::host
