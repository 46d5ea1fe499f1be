#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "match/seat.hpp"
#include "match/tables/table_cache.hpp"

namespace tourney::host {

/// The tables of all seats as one, whose state is that of every player. From one noisy round to the
/// next its play is known, and is copied at once.
class JointTable {
 public:
  /// Each player's own state.
  using States = std::vector<std::uint16_t>;
  static constexpr std::size_t block = 64;

  /// Takes a table for each seat. The game has at most 255 outcomes, and `seats` must outlive it.
  JointTable(std::vector<SharedTable> tables, std::span<const Seat> seats);

  /// Moves the players on by a round of play or of the opening.
  void advance(States& states, std::size_t outcome, bool opening) const;
  /// The joint state's number. None if the table would need more than `most` states to go on from
  /// there, and it is then of no more use.
  std::optional<std::uint16_t> enter(const States& states, std::size_t most);

  /// Plays a block of rounds, and returns the state after it. `noisy` has a bit for each round in
  /// which noise strikes, whose outcome is `executed(round, intended outcome)`. `outcomes` needs
  /// room for two blocks.
  template <class Executed>
  std::size_t play(std::size_t state, std::uint64_t noisy, std::uint8_t* outcomes,
                   Executed executed) const {
    const QuietPath* const paths = paths_.data();
    const std::uint16_t* const next = next_.data();
    const std::size_t width = tables_.front()->outcomes;
    std::size_t played = 0;
    for (; noisy != 0; noisy &= noisy - 1) {
      const std::size_t round = std::countr_zero(noisy);
      const QuietPath& path = paths[state];
      std::memcpy(outcomes + played, path.outcomes.data(), block);
      const std::size_t outcome = executed(round, path.outcomes[round - played]);
      outcomes[round] = static_cast<std::uint8_t>(outcome);
      state = next[path.states[round - played] * width + outcome];
      played = round + 1;
    }
    std::memcpy(outcomes + played, paths[state].outcomes.data(), block);
    return paths[state].states[block - played];
  }

 private:
  /// A block of rounds without noise. Each has an outcome, and a state before it.
  struct QuietPath {
    std::array<std::uint8_t, block> outcomes;
    std::array<std::uint16_t, block + 1> states;
  };

  std::uint16_t number(const States& states);

  std::vector<SharedTable> tables_;
  std::span<const Seat> seats_;
  std::map<States, std::uint16_t> numbers_;
  // By joint state. `next_` has an entry for each outcome.
  std::vector<const States*> states_;
  std::vector<std::uint8_t> intended_;
  std::vector<std::uint16_t> next_;
  std::vector<QuietPath> paths_;
};

}  // namespace tourney::host
