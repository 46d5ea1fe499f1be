#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "match/single_match.hpp"

namespace tourney::host {

/// Follows a seat's play through the table that its strategy exports, one match after another.
class AutomatonAudit {
 public:
  AutomatonAudit(Automaton automaton, const Game& game, std::uint32_t seat);

  void see(const RoundReport& round);
  /// How the play so far contradicts the table, or nothing.
  [[nodiscard]] std::string contradiction() const;

 private:
  /// The chance of each state, given the match so far.
  using Belief = std::map<std::uint32_t, double>;

  [[nodiscard]] double chance_of(std::uint32_t state, std::size_t move) const {
    return automaton_.moves[state * surpluses_.size() + move];
  }
  void weigh_move(std::size_t move);

  Automaton automaton_;
  const Game* game_;
  std::uint32_t seat_;
  Belief belief_;
  bool was_opening_ = false;
  /// [action]: how much more often it was played than the table expects, and the variance of that.
  std::vector<double> surpluses_;
  std::vector<double> variances_;
  std::string contradiction_;
};

}  // namespace tourney::host
