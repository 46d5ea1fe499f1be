#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "policies/frozen/frozen_player.hpp"
#include "policies/frozen/game_tables.hpp"
#include "policies/frozen/joint_states.hpp"
#include "solver/match_chain.hpp"

namespace tourney::host {

struct FrozenSeat {
  const FrozenPlayer* player = nullptr;
  double noise = 0;
  double perception_noise = 0;
};

/// Who plays on, and from where.
struct FrozenMatch {
  const GameTables* tables = nullptr;
  std::vector<FrozenSeat> seats;
  /// The last round, whose moves stand for the seats that do not move next, and the state after it.
  std::uint32_t last_event = 0;
  std::uint32_t state = 0;
};

/// A move that replaces the one which a seat intends. Noise may still change it.
struct ForcedMove {
  std::size_t seat = SIZE_MAX;
  std::uint32_t action = 0;
};

/// The Markov chain of frozen players who play on for ever. Unlike a chain between `Machine`s it
/// costs only what play reaches, since a policy may have 50,000 states and a cycle of two.
///
/// A joint state holds each seat's memory, the game's state and, with turns, its position. Number 0
/// is the start, whose steps lead to the present state.
class FrozenPlay {
 public:
  /// Keeps a reference to the match.
  explicit FrozenPlay(const FrozenMatch& match);

  [[nodiscard]] const GameTables& tables() const { return *match_.tables; }
  /// How many joint states have been met.
  [[nodiscard]] std::uint32_t states() const { return numbers_.size(); }
  [[nodiscard]] std::span<const Step> start() const { return chain_[0]; }
  [[nodiscard]] bool moves_in(std::uint32_t joint_state, std::size_t seat) const {
    return tables().game.moves_in(numbers_[joint_state][seats_], seat);
  }

  /// Adds a row to `rows`, with the steps of one round. Throws Intractable.
  void follow(std::uint32_t from, ForcedMove forced, MatchChain& rows);
  /// The unforced steps of every state that has been met, and of all that they lead to. Throws
  /// Intractable.
  const MatchChain& chain();

  /// Whether the seat, knowing the joint state before these steps, may not know it after them.
  [[nodiscard]] bool hides_state_from(std::size_t seat, std::span<const Step> steps) const;

 private:
  struct Move {
    std::uint32_t intended;
    std::uint32_t executed;
    double chance;
  };

  void list_moves(std::size_t seat, ForcedMove forced);
  void combine_moves(std::size_t seat, std::uint32_t outcome, double chance);
  void play_outcome(std::uint32_t outcome, double chance);
  void play_event(std::uint32_t event, std::uint32_t next_state, double chance);
  void perceive(std::size_t seat, std::size_t other, std::uint32_t event, double chance);
  void combine_memories(std::size_t seat, std::uint32_t event, double chance);
  void enter_state(std::uint32_t event, std::uint32_t state);

  const FrozenMatch& match_;
  std::size_t seats_;
  JointStateNumbers numbers_;
  MatchChain chain_;

  // The round that is being followed. The lists of moves and memories are by seat.
  MatchChain* rows_;
  std::vector<std::uint32_t> from_;
  std::vector<std::uint32_t> to_;
  std::vector<std::vector<Move>> moves_;
  std::vector<std::uint32_t> intended_;
  std::vector<std::vector<Link>> memories_;
};

}  // namespace tourney::host
