#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "check/conformance.hpp"
#include "check/scenario.hpp"

namespace tourney::host {

/// The strategy refused its parameters or the game.
struct Declined {
  std::string reason;
};

/// The trials of one entrant in one game. Most play the same matches in two ways that must agree.
class Trials {
 public:
  /// Unless `thorough`, they are short, and leave out those that no change of game would alter.
  Trials(Pool& pool, const Entrant& entrant, const Game& game, std::uint32_t seat, bool thorough,
         GivenRules given = {});

  /// Throws Declined, or the first Finding.
  void run();
  /// CPU seconds for one round of one match in a full batch. Call it after `run`.
  double cost();
  /// For `Conformance::opponent_blind_rounds`. Call it after `run`.
  [[nodiscard]] std::uint64_t opponent_blind_rounds() const;

 private:
  using OpponentResults = std::vector<ScenarioResult::OpponentResult>;
  /// Changes how a scenario is played.
  using Variation = std::function<void(Scenario&)>;

  ScenarioResult play(Scenario scenario);
  /// Short matches without chance, then matches with noise, an opening and a random ending.
  ScenarioResult play_standard_matches(const Variation& vary);
  /// How many times this many rounds fit the time allowed for one scenario, from 1 to `most`.
  [[nodiscard]] std::uint64_t affordable(std::uint64_t rounds, std::uint64_t most) const;

  void try_long_matches();
  void try_orders();
  void try_watching();
  void try_widths();
  void try_families();
  void try_promises();
  void try_learning();

  Pool& pool_;
  const Entrant& entrant_;
  bool thorough_;
  GivenRules given_;
  Scenario plain_;
  double seconds_per_move_ = 0;
  /// The longest matches played, and how they went.
  Scenario long_scenario_;
  OpponentResults long_matches_;
  /// The results of `play_standard_matches` with each match played alone, from the start of a
  /// process.
  OpponentResults alone_;
};

}  // namespace tourney::host
