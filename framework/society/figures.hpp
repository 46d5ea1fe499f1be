#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "output/lattice.hpp"
#include "run/results.hpp"
#include "tally/interval.hpp"

namespace tourney::host {

/// Means per round that an agent played, with errors over independent societies. They are NaN
/// where the type played no round, and cooperation also where the game has none.
struct AgentFigures {
  Interval payoff{NAN, NAN, NAN};
  Interval cooperation{NAN, NAN, NAN};
};

struct TypeFigures {
  std::string name;
  std::uint64_t members = 0;
  AgentFigures whole{};
  AgentFigures final_window{};
  /// By period. Empty if the society was dropped for a disqualified entrant.
  std::vector<AgentFigures> curve{};
};

struct SocietyFigures {
  std::vector<TypeFigures> types;
  /// All agents together. It has no name.
  TypeFigures everyone;
  LatticePictures lattice;
};

SocietyFigures society_figures(const Spec& spec, std::size_t tournament, const Results& results);

}  // namespace tourney::host
