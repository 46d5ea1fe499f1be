#pragma once

#include <memory>
#include <string>
#include <vector>

#include "match/match_record.hpp"
#include "model/spec.hpp"
#include "policies/diagram.hpp"
#include "policies/figures.hpp"
#include "policies/frozen/game_tables.hpp"

namespace tourney::host {

/// What was found about one seat in one repetition.
struct SeatFindings {
  bool learner = false;
  PolicyFigures figures;
  /// By round, from the one before its forced move. Empty if it had none.
  std::vector<ResponseFigures> response;
  Diagram diagram;
  /// Why some figures are missing, or empty.
  std::string reason;
};

/// A few consecutive repetitions of a pairing. In cross-play a learner meets those of the group's
/// other repetitions, so that needs as many as there are seats.
struct RepetitionGroup {
  const Tournament* tournament = nullptr;
  std::shared_ptr<const GameTables> tables;
  Pairing pairing;
  std::vector<MatchRecord> matches{};
  /// [match][seat]
  std::vector<std::vector<SeatFindings>> findings{};
};

/// Fills in `findings`, which depend on nothing but the group.
void examine(RepetitionGroup& group);

}  // namespace tourney::host
