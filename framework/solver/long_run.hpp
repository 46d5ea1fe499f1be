#pragma once

#include <span>
#include <vector>

#include "model/rules.hpp"
#include "solver/machine.hpp"
#include "solver/match_chain.hpp"

namespace tourney::host {

/// The Markov chain of a match between these seats. Throws Intractable.
MatchChain match_chain_between(std::span<const Machine* const> seats, const Rules& rules);

/// The long-run share of each state of a chain that starts in state 0. Throws Intractable.
std::vector<double> long_run_shares(const MatchChain& match);

/// The expected share of each event among the rounds of an endless match between these seats
/// or, if the rules end matches at random, among the rounds of many matches. Throws Intractable.
std::vector<double> event_shares(std::span<const Machine* const> seats, const Rules& rules);

}  // namespace tourney::host
