#pragma once

#include <tourney/random.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/spec.hpp"

/// A suite is many games with one leaderboard. To all but the standings it is the last key of a
/// sweep: each game is a tournament, whose last swept value is the game's label.
namespace tourney::host {

inline constexpr std::string_view suite_key = "suite.game";

inline bool has_suite(const std::vector<std::string>& sweep_keys) {
  return !sweep_keys.empty() && sweep_keys.back() == suite_key;
}
inline bool has_suite(const Spec& spec) { return has_suite(spec.sweep_keys); }

/// What a game adds to the spec's seed. The games' streams are then independent, which pooled
/// errors assume, and a game has the same ones in any suite.
inline std::uint64_t seed_offset(std::string_view label) {
  std::uint64_t offset = 0;
  for (const unsigned char letter : label) offset = tourney_random_word(offset, letter);
  return offset;
}
/// The `seed` that a spec must give, for its tournament to have the streams of this one.
inline std::uint64_t typed_seed(const Spec& spec, const Tournament& tournament) {
  return tournament.rules.seed -
         (has_suite(spec) ? seed_offset(tournament.sweep_values.back()) : 0);
}

/// The consecutive tournaments that pool into one result: a suite's games, or else one tournament.
struct SweepPoint {
  std::size_t first = 0;
  std::size_t count = 0;
  /// The swept values, without the game.
  std::vector<std::string> values;
};

inline std::vector<SweepPoint> sweep_points(const Spec& spec) {
  std::vector<SweepPoint> points;
  for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
    std::vector<std::string> values = spec.tournaments[index].sweep_values;
    if (has_suite(spec)) values.pop_back();
    if (!has_suite(spec) || points.empty() || points.back().values != values) {
      points.push_back({index, 0, std::move(values)});
    }
    ++points.back().count;
  }
  return points;
}

/// The spec as pooled results are headed and described: without the suite's key, and with the first
/// tournament of each sweep point standing for all of them.
inline Spec pooled_spec(const Spec& spec) {
  Spec pooled;
  pooled.sweep_keys = spec.sweep_keys;
  if (has_suite(spec)) pooled.sweep_keys.pop_back();
  for (SweepPoint& point : sweep_points(spec)) {
    pooled.tournaments.emplace_back(spec.tournaments[point.first]).sweep_values =
        std::move(point.values);
  }
  return pooled;
}

}  // namespace tourney::host
