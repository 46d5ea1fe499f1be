#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "check/conformance.hpp"
#include "check/scenario.hpp"

namespace tourney::analysis {

/// The strategy refused its parameters or the game.
struct Declined {
  std::string reason;
};

/// The trials of one entrant in one game. Most play the same matches in two ways that must agree.
class Trials {
 public:
  /// Unless `thorough`, they are short, and leave out those that no change of game would alter.
  Trials(run::Pool& pool, const spec::Entrant& entrant, const spec::Game& game, std::uint32_t seat,
         bool thorough, GivenRules given = {});

  /// Throws Declined, or the first Finding.
  void hold();
  /// CPU seconds for one round of one match in a full batch. Call it after `hold`.
  double cost();
  /// For `Conformance::heedless_rounds`. Call it after `hold`.
  [[nodiscard]] std::uint64_t heedless_rounds() const;

 private:
  using Pairings = std::vector<run::BoutResult::Pairing>;
  /// Changes how a bout is played.
  using Manner = std::function<void(run::Bout&)>;

  run::BoutResult play(run::Bout bout);
  /// Short matches without chance, then matches with noise, an opening and a random ending.
  run::BoutResult play_scenes(const Manner& manner);
  /// How many times this many rounds fit the time for one bout, from 1 to `most`.
  [[nodiscard]] std::uint64_t affordable(std::uint64_t rounds, std::uint64_t most) const;

  void endure();
  void try_orders();
  void try_watching();
  void try_widths();
  void try_families();
  void try_promises();

  run::Pool& pool_;
  const spec::Entrant& entrant_;
  bool thorough_;
  GivenRules given_;
  run::Bout plain_;
  double seconds_per_move_ = 0;
  /// The longest matches played, and how they went.
  run::Bout long_bout_;
  Pairings long_matches_;
  /// The scenes with each match played alone, from the start of a process.
  Pairings alone_;
};

}  // namespace tourney::analysis
