#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "model/rules.hpp"
#include "solver/game_machine.hpp"
#include "solver/machine.hpp"
#include "solver/match_chain.hpp"

namespace tourney::host {

/// The state space of a responder in a game of two: distributions over the game's position and the
/// player's state, given all that the responder has seen. A policy on beliefs is optimal (Astrom,
/// 1965), and is found exactly if they are finitely many.
///
/// A step's chance is given the responder's executed move. Its `event` has the game's number of
/// events added if the responder does not move.
class Beliefs {
 public:
  /// `seat` is the player's. Play begins in `start`, a position of the game.
  Beliefs(const Machine& player, const Rules& rules, std::size_t seat, std::uint32_t start);

  void follow(std::uint64_t from, bool opening, std::vector<Successor>& successors);
  std::uint64_t enter(std::uint64_t from);

 private:
  /// One way in which a round can go from a belief, with a number for what the responder saw.
  struct Arrival {
    std::uint32_t view;
    std::uint32_t event;
    Link hidden;
  };

  [[nodiscard]] std::uint32_t hidden_state(std::uint32_t position, std::uint32_t state) const {
    return position * states_ + state;
  }

  /// Calls `visit(step, arrival)` for each way in which a round can go from a hidden state.
  template <class Visit>
  void each_arrival(const Link& from, bool opening, Visit visit) const;
  void add_views(const GameStep& step, bool opening, const Arrival& arrival);
  void update(std::span<const Arrival> alike, std::vector<Successor>& successors);
  std::uint64_t number(std::vector<Link> states);

  const Machine* player_;
  const Rules* rules_;
  std::size_t seat_;
  GameMachine game_;
  std::uint32_t start_;
  std::uint32_t states_;
  /// Whether the responder sees the player's moves as they are.
  bool sees_moves_;
  /// [event]: the first event that shows the responder the same outcome and reward.
  std::vector<std::uint32_t> views_;
  /// A belief that is certain of one hidden state has that state's number, which is below this.
  std::size_t certain_;
  std::vector<std::vector<Link>> uncertain_;
  std::map<std::vector<std::uint64_t>, std::uint64_t> numbers_;
  std::vector<Arrival> arrivals_;
};

}  // namespace tourney::host
