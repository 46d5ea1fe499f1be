#pragma once

#include <vector>

#include "model/game.hpp"
#include "tally/figures.hpp"
#include "tally/interval.hpp"

namespace tourney::host {

/// [outcome]: which outcomes of a plain game are of each kind.
struct OutcomeKinds {
  explicit OutcomeKinds(const Game& game);

  /// No other outcome pays someone more and nobody less.
  std::vector<bool> pareto_optimal;
  /// No seat gains by changing its own action alone.
  std::vector<bool> equilibrium;
};

/// The shares of matches that end in an outcome of each kind, and in no one outcome.
template <class Share>
struct Endings {
  Share pareto_optimal;
  Share equilibrium;
  Share unsettled;
};

Endings<Estimate> endings_of(const OutcomeKinds& kinds, const Figures& figures,
                             const TallyView& tally);

/// A weighted mean of the endings of independent pairings.
class EndingSums {
 public:
  void add(const Endings<Estimate>& endings, double weight);
  [[nodiscard]] Endings<Interval> mean() const;

 private:
  Endings<WeightedEstimate> sums_;
  double weight_ = 0;
};

}  // namespace tourney::host
