// The referee's loops over lanes, on the best instruction set at hand. They read and write whole
// vectors, so every array indexed by lane is padded as the ABI pads its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tally/layout.hpp"
#include "tally/tally.hpp"

namespace tourney::host::kernels {

/// An outcome takes over, and becomes the dominant one, when it is played this many times running.
inline constexpr std::uint16_t takeover = 10;
/// The most rounds in a block, which is counted in one call.
inline constexpr std::size_t most_rows = 64;

/// A number is narrow if its size is below this. A batch's sum of products of two fits 64 bits.
inline constexpr std::uint64_t narrow_limit = 1U << 24U;

/// An outcome is stored in one byte where it fits, so that a vector holds many. A lane whose match
/// is over holds all ones.
constexpr std::size_t outcome_bytes(std::size_t outcomes) { return outcomes <= UINT8_MAX ? 1 : 2; }

/// The outcomes of consecutive rounds, a row each.
struct OutcomeRows {
  const void* outcomes;
  std::uint64_t first_round;
  std::size_t count;
  std::size_t stride;
  std::size_t lanes;
};

/// One round, in arrays with a row for each seat.
struct Moves {
  std::span<const std::uint8_t> actions;
  std::size_t stride;
  std::uint8_t* intended;
  /// The same array as `intended` if there is no noise.
  std::uint8_t* executed;
  /// Null without noise. If `noise_bit` is 0, this is how many actions further on the executed move
  /// lies. Otherwise a move flips where that bit is set.
  const std::uint8_t* noise;
  std::uint8_t noise_bit;
};

/// One round of a game with states or shocks. The moves have a row for each seat.
struct WorldRows {
  std::span<const std::uint8_t> actions;
  std::size_t stride;
  unsigned shock_count;
  unsigned outcome_count;
  /// [seat][state]: whether it moves, each seat's padded to a multiple of 16. Empty if all move.
  std::span<const std::uint8_t> movers;
  const std::uint8_t* executed;
  const std::uint8_t* shocks;
  const std::uint8_t* next_states;
  std::uint8_t* states;
  std::uint8_t* standing;
};

/// Marks a lane whose random byte does not decide between two options. No option has this number.
inline constexpr std::uint8_t undecided = UINT8_MAX;

/// Tables by index, end to end, of `width` bytes each, a multiple of 16. The first gives an option.
/// Each layer then has two: a cut, and the option for a random byte above that cut.
struct Cuts {
  const std::uint8_t* tables;
  std::size_t width;
  std::size_t layers;
};

struct Runs {
  /// The last outcome that was played.
  std::uint16_t* previous;
  /// How long `previous` has lasted, up to `takeover`.
  std::uint16_t* length;
  /// The last outcome to take over, and the round at which that run began.
  std::uint16_t* dominant;
  std::uint64_t* since;
};

/// The counts of finished matches, and then the arrays that `judge` fills in from them.
struct MatchEndings {
  std::size_t stride;
  /// In order, all that may have occurred. Only a plain game leaves any out.
  std::span<const std::uint32_t> events;
  /// Rounds by event, a row each.
  const std::uint64_t* whole;
  const std::uint64_t* final;
  const std::uint64_t* final_start;
  Runs runs;

  /// The seat with the highest total, or the number of seats if the highest is shared.
  std::uint16_t* winner;
  /// The outcome that fills three quarters of the final window, or the number of outcomes.
  std::uint16_t* ending;
  /// The round, from 1, at which that outcome took over, or 0.
  std::uint64_t* settle_round;
  /// In a dilemma, a row for each seat: 1 if it cooperated at least as often as the other.
  std::uint64_t* good_partner;
};

/// Some neighbouring lanes of a table of counts. Nothing beyond them is read.
struct Counts {
  const std::uint64_t* first;
  std::size_t rows;
  std::size_t stride;
  std::size_t lanes;
};

struct Kernels {
  static Kernels for_game(const Layout& layout);
  /// The instruction set, as Highway numbers it.
  static std::int64_t target();

  /// Marks each of `rounds` rounds from `64 * block` with probability `threshold / 2^64`. Round r
  /// goes to bit r % 8 of row r / 8.
  void (*draw_noise)(const std::uint64_t* keys, std::size_t lanes, std::uint64_t block,
                     std::size_t rounds, std::uint64_t threshold, std::size_t stride,
                     std::uint8_t* marks);
  /// The marks of the first block of each key's stream, as the bits of a word.
  void (*draw_flips)(std::span<const std::uint64_t> keys, std::uint64_t threshold,
                     std::uint64_t* flips);
  /// Applies any noise, and numbers the outcomes. If it returns true, all moves are legal, even in
  /// the spare lanes. `execute_for` gives the fastest for a batch of at most so many lanes.
  using Execute = bool (*)(const Moves& moves, std::size_t lanes, void* outcomes);
  Execute (*execute_for)(bool noisy, std::size_t lanes);
  /// Moves to the next states, updates the standing moves, and numbers their outcomes and events.
  /// Those two may be one row if they are the same.
  void (*number_events)(const WorldRows& rows, std::size_t lanes, void* outcomes, void* events);

  /// Writes that word of each lane's stream.
  void (*draw_words)(const std::uint64_t* keys, std::size_t lanes, std::uint64_t word,
                     std::uint64_t* words);
  /// The same as eight rows of bytes, the lowest byte first.
  void (*draw_bytes)(const std::uint64_t* keys, std::size_t lanes, std::uint64_t word,
                     std::size_t stride, std::uint8_t* bytes);
  /// out[lane] = table[events[lane]]. The size of a table of bytes is a multiple of 16.
  void (*look_up_bytes)(std::span<const std::uint8_t> table, const void* events, std::size_t lanes,
                        std::uint8_t* out);
  void (*look_up_reals)(std::span<const double> table, const void* events, std::size_t lanes,
                        double* out);
  /// states[lane] = next[states[lane] * outcomes + outcome], where `moves` has the row of each
  /// player. The size of `next` is a multiple of 16, up to 256.
  void (*follow_edges)(std::span<const std::uint8_t> next, std::span<const std::uint32_t> actions,
                       const std::uint8_t* const* moves, std::size_t lanes, std::uint8_t* states);
  /// Gives each lane the option for its index and random byte, or `undecided`.
  void (*pick)(const Cuts& cuts, const std::uint8_t* indices, const std::uint8_t* bytes,
               std::size_t lanes, std::uint8_t* out);
  /// Lists the lanes that hold `value`, perhaps with spare ones, and says how many there are.
  std::size_t (*find_byte)(const std::uint8_t* bytes, std::size_t lanes, std::uint8_t value,
                           std::uint32_t* found);

  /// Adds to counts[event * stride + lane], from round starts[lane] on if that is not null.
  void (*count_events)(const OutcomeRows& rows, std::size_t events, const std::uint64_t* starts,
                       std::uint64_t* counts);
  /// In a 2x2 game, adds to counts[(2 * outcome before + seat) * stride + lane] when the seat
  /// cooperates. `previous` is the row before the first.
  void (*count_replies)(const OutcomeRows& rows, const std::uint16_t* previous,
                        std::uint64_t* counts);
  void (*follow_runs)(const OutcomeRows& rows, const Runs& runs);
  /// Gives each candidate lane the shortest period up to `longest`, if any, that explains the
  /// `longest` rounds before `round`. `ring` holds round r in row r % ring.count.
  bool (*find_periods)(const OutcomeRows& ring, std::uint64_t round, std::size_t longest,
                       const std::uint8_t* candidates, std::uint16_t* periods);

  /// As `count_events`, `count_replies` and `follow_runs`, for consecutive rounds of one match.
  /// They read the `takeover` rounds before, which are all ones at its start, and a vector beyond
  /// the end.
  void (*count_timeline)(std::span<const std::uint8_t> outcomes, std::size_t kinds,
                         std::size_t stride, std::uint64_t* counts);
  void (*count_timeline_replies)(std::span<const std::uint8_t> outcomes, std::size_t stride,
                                 std::uint64_t* counts);
  void (*follow_timeline_runs)(std::span<const std::uint8_t> outcomes, std::uint64_t first_round,
                               std::uint16_t& dominant, std::uint64_t& since);

  void (*judge)(const Layout& layout, const MatchEndings& verdicts, std::size_t first,
                std::size_t end);
  /// Each of these adds to cells of a tally: how often each value below `bins` occurs; the sum of
  /// each row; the sum of products of each row with each up to itself, for narrow numbers.
  void (*add_histogram)(std::span<const std::uint16_t> values, std::size_t bins, Count* cells);
  void (*add_sums)(const Counts& counts, Count* cells);
  void (*add_products)(const Counts& counts, Count* cells);
  /// Adds to the cells of `Layout::state_products`, from rounds by event and each lane's in all.
  /// `sums` is room for a row.
  void (*add_state_products)(const Counts& counts, std::size_t states, const std::uint64_t* rounds,
                             bool narrow, std::uint64_t* sums, Count* cells);
  /// Sets each row of `features` to that feature of a large game, in whole vectors that cover the
  /// lanes [first, end). Only these events occurred.
  void (*weigh)(const Layout& layout, std::span<const std::uint32_t> events,
                const std::uint64_t* counts, std::size_t stride, std::size_t first, std::size_t end,
                bool narrow, std::uint64_t* features);
};

}  // namespace tourney::host::kernels
