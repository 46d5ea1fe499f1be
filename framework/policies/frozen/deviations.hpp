#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "policies/frozen/chain_values.hpp"
#include "policies/frozen/path.hpp"

namespace tourney::host {

/// Which move one seat is forced to make, and how its effects are measured.
struct DeviationTest {
  double discount = 0;
  /// The forced action, or none for the best reply to the others' moves in that round.
  std::optional<std::uint32_t> action{};
  /// The rounds of the response to follow, the forced one included. 0 forces nothing.
  std::uint32_t rounds = 0;
};

/// What follows when one seat leaves its policy for a round. The figures of the forced move are
/// means over the states of the path in which the seat moves.
struct DeviationFigures {
  /// The most that any one move gains on the path, in discounted payoff. It is NaN if the seat
  /// cannot know the others' states.
  double greatest_gain = NAN;
  /// The share of the forced moves that gain nothing.
  double unprofitable = NAN;
  /// The others' relative change of action, from the round before the forced one to the one after.
  double rival_change = NAN;
  /// Where the path is a cycle: the rounds until play is in one again, and the chance that it is
  /// the same.
  double rounds_to_settle = NAN;
  double returns = NAN;
  /// The seat's long-run payoff afterwards.
  double payoff_after = NAN;
  /// [round * seats + seat]. Round 1 is the forced one.
  std::vector<RoundMeans> response{};
};

/// Every deviation of one round from the path, by any seat. Its calls throw Intractable.
class Deviations {
 public:
  /// Keeps references to its arguments.
  Deviations(FrozenPlay& play, const Path& path);

  [[nodiscard]] DeviationFigures figures(std::size_t seat, const DeviationTest& test) const;

 private:
  /// A state of the path, its share of those in which the seat moves, and the forced round.
  struct Forcing {
    std::uint32_t state;
    double share;
    std::span<const Step> steps;
  };

  [[nodiscard]] std::span<const Step> deviation(std::size_t seat, std::size_t place,
                                                std::uint32_t action) const;
  [[nodiscard]] std::vector<Forcing> forcings(std::size_t seat,
                                              std::optional<std::uint32_t> action) const;
  [[nodiscard]] bool hidden_from(std::size_t seat) const;
  [[nodiscard]] std::vector<double> actions_after(const std::vector<Forcing>& forced) const;
  void add_gains(DeviationFigures& figures, std::size_t seat, double discount,
                 const std::vector<Forcing>& forced) const;
  void add_ending(DeviationFigures& figures, std::size_t seat,
                  const std::vector<Forcing>& forced) const;
  void add_round_before(DeviationFigures& figures, std::size_t seat,
                        const std::vector<Forcing>& forced) const;
  void add_rounds_after(DeviationFigures& figures, const std::vector<Forcing>& forced) const;

  const FrozenPlay& play_;
  const Path& path_;
  const GameTables& tables_;
  /// [seat][place on the path * actions + action]
  std::vector<MatchChain> deviations_;
  const MatchChain& chain_;
  LongRun long_run_;
};

}  // namespace tourney::host
