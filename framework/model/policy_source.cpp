#include "model/policy_source.hpp"

#include <tourney/random.h>

#include <algorithm>
#include <bit>

namespace tourney::host {

const RecordedSide* PolicySource::side_for(const Game& game, std::size_t seat) const {
  const std::uint64_t wanted = fingerprint(game);
  const RecordedSide* first = nullptr;
  for (const RecordedSide& side : index.sides) {
    if (side.game != wanted) continue;
    if (side.seat == seat) return &side;
    if (first == nullptr) first = &side;
  }
  return first != nullptr && game.symmetric() ? first : nullptr;
}

std::optional<std::uint64_t> recorded_repetitions(const std::vector<Entrant>& entrants,
                                                  const Game& game) {
  std::optional<std::uint64_t> fewest;
  each_player(entrants, [&](const Entrant& entrant) {
    for (std::size_t seat = 0; entrant.from && !entrant.from->repetition && seat < game.seats();
         ++seat) {
      const RecordedSide* side = entrant.from->side_for(game, seat);
      if (side != nullptr && side->repetitions > 1)
        fewest = std::min(fewest.value_or(UINT64_MAX), side->repetitions);
    }
  });
  return fewest;
}

std::uint64_t fingerprint(const Game& game) {
  std::uint64_t hash = 0;
  const auto add = [&](std::uint64_t word) { hash = tourney_random_word(hash, word); };
  // Adding 0 turns -0 into 0.
  const auto add_real = [&](double real) { add(std::bit_cast<std::uint64_t>(real + 0.0)); };
  for (const auto& names : game.actions) {
    add(names.size());
    for (const std::string& name : names) {
      for (const unsigned char letter : name + '\n') add(letter);
    }
  }
  for (const auto& of_seat : game.payoffs) {
    for (const double payoff : of_seat) add_real(payoff);
  }
  for (const GameState& state : game.states) add(state.movers);
  for (const auto& transitions : game.next) {
    for (const Transition& to : transitions) {
      add(to.state);
      add_real(to.chance);
    }
  }
  for (const Shock& shock : game.shocks) add_real(shock.chance);
  for (const Signals& signals : game.signals) {
    for (const std::uint8_t signal : signals.by_event) add(signal);
  }
  return hash;
}

}  // namespace tourney::host
