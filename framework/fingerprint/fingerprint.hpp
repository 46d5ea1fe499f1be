#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "run/results.hpp"
#include "run/session.hpp"
#include "tally/figures.hpp"

/// Ashlock's fingerprint: what a player earns against each probe of a square. The probe at (x, y)
/// answers D with C at the chance x, and C with D at the chance y, and opens as if after a C. Below
/// the diagonal that is Ashlock's Joss-Ann of Tit For Tat, and above it the dual of that.
namespace tourney::host {

/// The points of the square, numbered with y changing fastest.
struct ProbeGrid {
  /// On each side.
  std::uint32_t intervals = 100;

  [[nodiscard]] std::uint32_t side() const { return intervals + 1; }
  [[nodiscard]] std::uint32_t points() const { return side() * side(); }
  [[nodiscard]] double x(std::uint32_t point) const { return fraction(point / side()); }
  [[nodiscard]] double y(std::uint32_t point) const { return fraction(point % side()); }
  [[nodiscard]] double fraction(std::uint32_t steps) const {
    return static_cast<double>(steps) / intervals;
  }
};

/// One entrant in one tournament.
struct Fingerprint {
  std::size_t tournament = 0;
  std::uint32_t entrant = 0;
  /// [point]: its payoff per round. Empty until it is played.
  std::vector<Estimate> payoffs{};
};

/// The fingerprints of the entrants or families of these names, or with none of all entrants.
/// Throws SpecError for an unknown name, a game that the probes cannot play, or too many points.
std::vector<Fingerprint> plan_fingerprints(const Spec& spec, const std::vector<std::string>& names,
                                           ProbeGrid grid);

/// Plays them, each from the first seat, and removes those of any entrant that is disqualified.
/// `progress` is told how many are done. The results have no tallies.
Results play_fingerprints(Session& session, ProbeGrid grid, std::vector<Fingerprint>& fingerprints,
                          const std::function<void(double)>& progress);

}  // namespace tourney::host
