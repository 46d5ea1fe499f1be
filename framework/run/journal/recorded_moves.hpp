#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"

namespace tourney::host {

class Journal;

/// Some matches of one pairing, as a worker sends them and the journal keeps them.
std::string pack_moves(std::vector<MatchMoves> matches, const Game& game);

/// Sets `results.each_match` to read the journals, which are in order of their repetitions. It
/// throws DamagedData on a match that is missing or does not fit its game.
void attach_moves(Results& results, const Spec& spec,
                  std::vector<std::shared_ptr<Journal>> journals);

}  // namespace tourney::host
