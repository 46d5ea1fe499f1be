#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "model/game.hpp"
#include "standings/played_pairings.hpp"
#include "tally/figures.hpp"
#include "tally/interval.hpp"

namespace tourney::host {

/// How a player behaved. Figures that mean nothing in the game are NaN.
struct Conduct {
  double cooperation = NAN;
  double first_move = NAN;
  /// CC, CD, DC and DD, its own action first.
  std::array<double, 4> outcomes = {NAN, NAN, NAN, NAN};
  /// NaN also where the outcome had no next round.
  std::array<double, 4> cooperation_after = {NAN, NAN, NAN, NAN};
  double good_partner = NAN;
};

/// A pairing as the entrant in some of its seats saw it.
struct Side {
  Seats seats = 0;
  std::uint64_t repetitions = 0;
  Estimate payoff;
  Estimate final_payoff;
  Estimate relative;
  Estimate wins;
  double margin = 0;
  /// The mean absolute payoff, to which rounding errors are proportional.
  double size = 0;
  Conduct conduct;
};

/// Weighted sums of the figures by which sides are ranked.
struct SideSums {
  WeightedEstimate payoff;
  WeightedEstimate final_payoff;
  WeightedEstimate relative;
  WeightedEstimate wins;
  double margin = 0;
  double size = 0;

  void add(const Side& side, double weight) {
    payoff.add(side.payoff, weight);
    final_payoff.add(side.final_payoff, weight);
    relative.add(side.relative, weight);
    wins.add(side.wins, weight);
    margin += weight * side.margin;
    size += weight * side.size;
  }
};

/// Reads sides from the tallies of one tournament, whose rules must outlive it. It caches
/// those of the latest tally, and those of tallies without chance, which recur in a large field.
class SideReader {
 public:
  explicit SideReader(const Rules& rules)
      : game_(rules.game), figures_(rules), has_cooperation_(game_.has_cooperation()) {}
  SideReader(const SideReader&) = delete;
  SideReader& operator=(const SideReader&) = delete;
  ~SideReader() = default;

  [[nodiscard]] const Figures& figures() const { return figures_; }
  [[nodiscard]] bool has_cooperation() const { return has_cooperation_; }
  /// Both are valid until the next call.
  const TallyView& tally(const PlayedPairing& played);
  const Side& side(const PlayedPairing& played, Seats seats);
  /// By action, the share of rounds in which the seats played it. Where their actions differ, as
  /// they may in an asymmetric game, ask for one seat at a time.
  [[nodiscard]] std::vector<double> action_shares(const TallyView& tally, Seats seats,
                                                  Window window = {}) const;

 private:
  /// Visits each seat with each outcome that occurred, and that outcome's share of the counts.
  template <class Visit>
  void each_share(const TallyView& tally, std::span<const Count> counts, Seats seats,
                  Visit visit) const;
  [[nodiscard]] Side read(const TallyView& tally, Seats seats) const;
  [[nodiscard]] Conduct conduct(const TallyView& tally, Seats seats) const;

  const Game& game_;
  Figures figures_;
  bool has_cooperation_;

  std::uint32_t latest_kind_ = 0;
  Tally latest_;
  TallyView view_ = latest_;
  std::vector<Side> latest_sides_;
  /// [kind of tally]
  std::vector<std::vector<Side>> cached_;
  std::size_t cached_sides_ = 0;
};

}  // namespace tourney::host
