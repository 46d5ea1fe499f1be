// What the named games are made with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "model/catalogue.hpp"
#include "model/game.hpp"
#include "model/limits.hpp"

namespace tourney::host::builders {

using Names = std::vector<std::string>;
using Values = std::vector<Value>;
using JointAction = std::vector<std::size_t>;

ParameterInfo real(const char* name, double fallback, const char* help,
                   double minimum = -limits::largest_payoff,
                   double maximum = limits::largest_payoff);
/// A whole number from 2.
ParameterInfo count(const char* name, std::int64_t fallback, const char* help, double maximum);

/// R, S, T and P, with these defaults.
std::vector<ParameterInfo> dilemma_parameters(double r, double s, double t, double p);

/// The game of those four values.
Game dilemma_game(const Values& v);

/// Adds a plain game's payoffs as those of the next state or shock.
void append_payoffs(Game& game, const Game& part);

/// A plain game in which every seat has these actions. `payoff` takes a seat and everyone's moves.
Game tabulate(std::size_t seats, const Names& actions,
              const std::function<double(std::size_t, const JointAction&)>& payoff);

/// To ten decimals, which hides the errors of arithmetic and the last bits of `exp`.
double rounded_payoff(double payoff);

/// Evenly spaced prices, quantities or bids.
struct Grid {
  /// Throws SpecError unless they rise by at least 0.0001. `noun` is what it calls them.
  Grid(double lowest, double highest, std::int64_t size, const char* noun);

  std::vector<double> values;
  /// To four decimals, without trailing zeros.
  Names names;
};

}  // namespace tourney::host::builders
