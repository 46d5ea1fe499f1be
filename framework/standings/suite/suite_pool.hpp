#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "standings/standings.hpp"
#include "standings/suite/endings.hpp"

namespace tourney::host {

/// What a suite shows of an entrant, beyond its standing.
struct SuiteFigures {
  double mean_rank = 0;
  /// The games in which it ranks first, alone or not.
  std::uint64_t games_won = 0;
  /// Its average payoff, with the error that it has if the games are a sample of many more.
  Interval over_games;
  Endings<Interval> endings;
};

/// Pools the games of a suite. They have the same groups of entrants, in whatever seats, and
/// independent streams.
class SuitePool {
 public:
  /// The suite's first tournament, which must outlive it.
  explicit SuitePool(const Tournament& first);

  /// Takes each game's pairings as PlayedPairings gives them, and then its standings.
  void start_game(const Game& game, const PlayedPairings& pairings);
  void add(const PlayedPairing& played, SideReader& reader);
  void end_game(const Standings& standings);

  /// Of the latest game. The endings are those of its ranked pairings.
  [[nodiscard]] const OutcomeKinds& outcome_kinds() const { return *kinds_; }
  [[nodiscard]] Endings<Interval> game_endings() const { return game_endings_.mean(); }

  /// Visits each side, ranked or not, as its mean over all games and orders of seats.
  void each_side(const std::function<void(const PlayedPairing&, std::size_t seat, const Side&,
                                          const EndingSums&)>& visit) const;
  [[nodiscard]] Standings standings() const;
  /// Of a ranked entrant.
  [[nodiscard]] SuiteFigures figures(std::uint32_t entrant) const;

 private:
  struct GroupSums {
    /// The group as it was first seated.
    PlayedPairing played;
    /// [seat in that pairing]. An entrant that has several uses its first.
    std::vector<SideSums> sides;
    EndingSums endings{};
  };
  struct EntrantSums {
    Sample rank;
    Sample payoff;
    std::uint64_t games_won = 0;
    EndingSums endings;
  };

  const Tournament& first_;
  std::vector<std::uint32_t> entrants_;
  std::vector<GroupSums> groups_;
  std::vector<EntrantSums> by_entrant_;
  double games_ = 0;

  std::size_t group_ = 0;
  std::optional<OutcomeKinds> kinds_;
  EndingSums game_endings_;
};

}  // namespace tourney::host
