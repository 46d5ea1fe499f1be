// A strategy says how long a match it needs with a static member:
//
//   static RoundsNeeded rounds_needed(const Parameters& parameters) {
//     const auto warm_up = parameters.integer("warm_up");
//     return {.match = 10 * warm_up, .exploring = warm_up};
//   }
//
// It may leave out the argument, and may return the length of the match alone.
#pragma once

#include <cstdint>
#include <tourney/setup.hpp>

namespace tourney {

struct RoundsNeeded {
  /// The length of match that it needs. A spec without `rounds` gets the longest.
  std::int64_t match = 0;
  /// The rounds at the start that it spends exploring. The leaderboard warns of shorter matches.
  std::int64_t exploring = 0;
};

/// An entrant's parameters, before any game is known.
class Parameters : Setup {
 public:
  explicit Parameters(const Setup& setup) : Setup(setup) {}
  using Setup::flag;
  using Setup::integer;
  using Setup::real;
  using Setup::text;
};

}  // namespace tourney
