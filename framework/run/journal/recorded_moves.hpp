#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"

namespace tourney::host {

class Journal;

/// Some matches of one pairing, as a worker sends them and the journal keeps them.
std::string pack_moves(std::vector<MatchMoves> matches, const Game& game);

/// Visits what `pack_moves` made of a pairing's matches, in order of repetition.
using PackedMoves = std::function<void(std::size_t tournament, std::uint64_t pairing,
                                       const std::function<void(std::string_view)>& visit)>;
/// The journals are in order of their repetitions.
PackedMoves moves_in(std::vector<std::shared_ptr<Journal>> journals);

/// Sets `results.each_match` to unpack those moves. It throws DamagedData on a match that is
/// missing or does not fit its game.
void attach_moves(Results& results, const Spec& spec, PackedMoves moves);

}  // namespace tourney::host
