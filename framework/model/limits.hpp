#pragma once

#include <cstddef>
#include <cstdint>

/// The most that a spec may ask for. docs/reference/spec.md states the same table.
namespace tourney::host::limits {

inline constexpr std::size_t spec_bytes = 1'000'000;
/// About the bytes of the spec with its aliases written out.
inline constexpr std::size_t expanded_bytes = 2'000'000;
/// The parser may hold some hundred bytes for each `[` and `{` before it reports the first.
inline constexpr std::size_t brackets = 150'000;
inline constexpr std::size_t game_file_bytes = 10'000'000;
inline constexpr std::size_t nesting = 32;
inline constexpr std::size_t dotted_keys = 200;
inline constexpr std::size_t name_bytes = 200;
/// The digits of a number, written without an exponent.
inline constexpr std::size_t digits = 2'000;

inline constexpr std::size_t actions = 255;
inline constexpr std::size_t seats = 14;
/// Bounds states times shocks times joint actions, and states times what a seat can see in one.
inline constexpr std::size_t outcomes = 16'384;
inline constexpr std::size_t states = 255;
inline constexpr std::size_t shocks = 255;
inline constexpr std::size_t signals = 255;
inline constexpr std::uint64_t rounds = 1'000'000'000'000;
inline constexpr std::uint64_t repetitions = 1'000'000'000;
inline constexpr std::uint64_t episodes = 10'000'000;
inline constexpr std::uint32_t random_opening = 100'000;
/// A payoff is 0, or its absolute value is between these.
inline constexpr double smallest_payoff = 1e-15;
inline constexpr double largest_payoff = 1e15;
/// The least common denominator of the payoffs that are fractions.
inline constexpr double common_denominator = 1e50;
/// Applies only where `rounds` does not cap the match.
inline constexpr double smallest_end_probability = 1e-10;
inline constexpr std::uint32_t points = 10'000;
inline constexpr std::uint64_t recorded_rounds = 10'000'000;

inline constexpr std::size_t entrants = 300'000;
/// The names and text parameters of one tournament's entrants.
inline constexpr std::size_t entrant_bytes = 25'000'000;
inline constexpr std::size_t groups = 1'000;
inline constexpr std::size_t listed_pairings = 1'000'000;
inline constexpr std::size_t tournaments = 100'000;
inline constexpr std::size_t swept_keys = 32;

/// Each of these bounds a tournament's figure times the number of tournaments.
namespace in_all {
inline constexpr std::uint64_t entrants = 4'000'000;
inline constexpr std::uint64_t entrant_bytes = 400'000'000;
inline constexpr std::uint64_t pairings = 50'000'000;
inline constexpr std::uint64_t payoffs = 10'000'000;
inline constexpr std::uint64_t expanded_bytes = 200'000'000;
inline constexpr std::uint64_t recorded_moves = 2'000'000'000;
inline constexpr std::uint64_t recorded_matches = 200'000'000;
inline constexpr std::uint64_t recorded_points = 50'000'000;
}  // namespace in_all

}  // namespace tourney::host::limits
