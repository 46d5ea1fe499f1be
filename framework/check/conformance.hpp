#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "check/trial_rules.hpp"
#include "model/entrant.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

/// Something that a strategy does wrong.
struct Finding {
  std::string fault;
  std::string evidence;
  std::string remedy;
};

struct Conformance {
  /// Why it could not be checked: it declined every game.
  std::string refusal;
  /// A parameter value that the suite had to choose, as a note to follow its result.
  std::string assumption;
  /// The first fault in the first game that it accepts. It ends the trials, since it spoils the
  /// rest.
  std::optional<Finding> failure;
  /// Faults in other games, which it may never have been meant for.
  std::vector<Finding> warnings;
  /// CPU time for one round of one match, with the referee and a simple opponent.
  double seconds_per_move = 0;
  /// The length of its longest matches if, in each game, it played every opponent alike. Or 0.
  std::uint64_t opponent_blind_rounds = 0;
  /// Whether it is a slow player, which is put through no trial, since its moves may cost money.
  bool slow = false;
};

/// Puts an entrant through the conformance suite, in the given game and then in others.
/// `pool` has one worker, so that what a match leaves behind is there for the next.
Conformance examine(Pool& pool, const Entrant& entrant, const GivenRules& given);

}  // namespace tourney::host
