#include "solver/best_response.hpp"

#include <vector>

#include "solver/beliefs.hpp"
#include "solver/decision_process.hpp"
#include "solver/match_chain.hpp"

namespace tourney::host {
namespace {

struct EventForResponder {
  std::size_t executed;
  Earnings reward;
};

/// `match` is a chain of `Beliefs`.
DecisionProcess process_of(const MatchChain& match, const Rules& rules, std::size_t responder,
                           const std::vector<EventForResponder>& events) {
  DecisionProcess process;
  process.actions = rules.game.actions[responder].size();
  const double as_intended = execution_chance(rules.noise, process.actions, true);
  const double by_noise = execution_chance(rules.noise, process.actions, false);
  const bool steps_repeat = by_noise > 0 || rules.game.has_turns();
  const std::size_t links = match.items().size() * (steps_repeat ? process.actions : 1);
  if (links > most_steps) throw TooManyStates();
  process.rewards.assign(match.size() * process.actions, {0, 0, 1});
  process.links.reserve(process.rewards.size(), links + match[0].size() * process.actions);
  const auto add = [&](std::size_t from, std::size_t action, const Step& step) {
    const bool idle = step.event >= events.size();
    const auto& [executed, reward] = events[step.event - (idle ? events.size() : 0)];
    const double by_choice = executed == action ? as_intended : by_noise;
    const double chance = step.chance * (from == 0 || idle ? 1 : by_choice);
    if (chance == 0) return;
    process.links.add({step.to, chance});
    if (from > 0) process.rewards[from * process.actions + action] += reward * chance;
  };
  for (std::size_t from = 0; from < match.size(); ++from) {
    for (std::size_t action = 0; action < process.actions; ++action) {
      for (const Step& step : match[from]) add(from, action, step);
      process.links.end_row();
    }
  }
  return process;
}

}  // namespace

BestResponse best_response(const Machine& player, const Rules& rules, std::size_t seat,
                           std::uint32_t position) {
  Beliefs beliefs(player, rules, seat, position);
  const MatchChain match = build_match_chain(beliefs, rules);

  const Game& game = rules.game;
  const std::size_t responder = 1 - seat;
  const PayoffScale own(game.payoff_range(responder));
  const PayoffScale other(game.payoff_range(seat));
  std::vector<EventForResponder> events;
  events.reserve(game.events());
  for (std::size_t event = 0; event < game.events(); ++event) {
    events.push_back(
        {game.action_of(event, responder),
         {own.reward(game.payoffs[responder][event]), other.reward(game.payoffs[seat][event]), 0}});
  }
  const DecisionProcess process = process_of(match, rules, responder, events);

  PolicyIteration iteration(process, removal_order(match));
  // The step at the start adds one round to a match of mean length min_rounds - 1 + 1 / ending.
  const double ending = rules.end_probability;
  const double without_start =
      1 + ending / (1 + ending * static_cast<double>(rules.min_rounds - 1));
  const Earnings best_case = iteration.optimum(+1) * without_start;
  const Earnings worst_case = iteration.optimum(-1) * without_start;
  return {own.payoff(best_case.own), other.payoff(best_case.other), other.payoff(worst_case.other)};
}

}  // namespace tourney::host
