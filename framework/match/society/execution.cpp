#include "match/society/execution.hpp"

#include <cstring>

#include "match/players/test_opponent.hpp"

namespace tourney::host {

Execution::Execution(const SocietyParts& parts)
    : kernels_(parts.kernels),
      nobody_(test_opponent(TestOpponent::first_action, "society")),
      matches_{{&nobody_, &nobody_}},
      batched_{&matches_, 0, nullptr, Streams(parts.rules.seed, matches_.seats, false)},
      noise_(parts.rules, kernels_),
      actions_(2, static_cast<std::uint8_t>(parts.rules.game.actions.front().size())),
      moves_{actions_,
             parts.agents.slots() / 2,
             parts.agents.intended.row(),
             parts.agents.own,
             nullptr,
             0} {
  const Rules& rules = parts.rules;
  if (rules.noise == 0 && rules.random_opening == 0) return;
  lanes_.reserve(moves_.stride);
  for (std::size_t lane = 0; lane < moves_.stride; ++lane) {
    lanes_.push_back(
        {&batched_, parts.repetition * moves_.stride + lane, rules.rounds * rules.episodes});
  }
  noisy_ = noise_.start(lanes_);
  unread_outcomes_.reset(lanes_.size());
}

void Execution::play_round(bool opening) {
  if (opening) {
    draw_opening(lanes_, opening_round_++, moves_);
    std::memmove(moves_.executed, moves_.intended, 2 * moves_.stride);
  } else if (noisy_) {
    noise_.draw(round_++, lanes_, moves_);
    kernels_.execute_for(true, lanes_.size())(moves_, lanes_.size(), unread_outcomes_.row());
  }
}

}  // namespace tourney::host
