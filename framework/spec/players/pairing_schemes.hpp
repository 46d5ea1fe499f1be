#pragma once

#include <cstddef>
#include <vector>

#include "model/pairings.hpp"
#include "spec/players/entrant_index.hpp"

/// Ways to fill a game's seats, each numbered so that none has to be stored.
namespace tourney::host::pairing_schemes {

/// Seats entrants in the order of their names, so that the order of entry changes no result.
void sort_by_name(Group& group, const std::vector<Entrant>& entrants);

/// How many `multisets` there are, self-play included.
double count_multisets(std::size_t members, std::size_t seats);

/// Every way to choose the seats' members with repeats, whatever their order.
Pairings multisets(Group members, std::size_t seats, bool self_play);

/// Every way to seat the members with repeats, in every order.
Pairings arrangements(Group members, std::size_t seats, bool self_play);

/// Each row in the first seat, with each column in all the others. The longer list changes faster.
Pairings grid(Group rows, Group columns, std::size_t seats, bool self_play);

/// How many orders of its seats a pairing has.
double count_orders(const Pairing& pairing);

/// Each of the pairings in every order of its seats. It stores them.
Pairings in_every_order(const Pairings& pairings, std::size_t seats);

/// Those of `first`, then those of `second`.
Pairings joined(Pairings first, Pairings second);

}  // namespace tourney::host::pairing_schemes
