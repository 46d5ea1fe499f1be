#include "policies/frozen/best_payoff.hpp"

#include <tourney/ext/automaton.h>

#include <vector>

#include "policies/frozen/best_cycle.hpp"
#include "policies/frozen/chain_values.hpp"
#include "solver/best_response.hpp"
#include "solver/decision_process.hpp"

namespace tourney::host {
namespace {

/// `choices` has a row for each state and action, and `rewards` a figure for each event.
double best_mean(const MatchChain& choices, std::size_t actions,
                 const std::vector<double>& rewards) {
  if (choices.size() / actions > most_match_states) throw TooManyStates();
  DecisionProcess process;
  process.actions = actions;
  MatchChain any_action;
  std::vector<Link> links;
  std::vector<Link> of_state;
  for (std::size_t choice = 0; choice < choices.size(); ++choice) {
    process.rewards.push_back({expected(choices[choice], rewards), 0, 1});
    links.clear();
    for (const Step& step : choices[choice]) links.push_back({step.to, step.chance});
    merge_links(links);
    for (const Link& link : links) process.links.add(link);
    process.links.end_row();

    of_state.insert(of_state.end(), links.begin(), links.end());
    if ((choice + 1) % actions != 0) continue;
    merge_links(of_state);
    for (const Link& link : of_state) any_action.add({link.to, 0, link.chance});
    any_action.end_row();
    of_state.clear();
  }
  return PolicyIteration(process, removal_order(any_action)).optimum(+1).own;
}

/// Against one strategy that hides its state, the solver reasons about beliefs. They start from the
/// states that it may be in now, to which a made-up opening of one round leads.
double best_payoff_on_beliefs(const FrozenMatch& match, std::size_t seat) {
  const FrozenSeat& opponent = match.seats[seat == 0 ? 1 : 0];
  if (match.seats.size() != 2 || opponent.player->table() == nullptr) {
    throw Intractable("what it sees does not show which state an opponent is in");
  }
  Rules rules;
  rules.game = match.tables->game;
  rules.noise = match.seats[seat].noise;
  rules.perception_noise = match.seats[seat].perception_noise;
  rules.random_opening = 1;

  Automaton table = *opponent.player->table();
  std::erase_if(table.edges,
                [](const Automaton::Edge& edge) { return edge.intended == TOURNEY_OPENING_ROUND; });
  const std::uint32_t views = match.tables->seats[1 - seat].views;
  const std::uint32_t first = table.by_game_state ? rules.game.start * views : 0;
  for (std::uint32_t seen = first; seen < first + views; ++seen) {
    for (const Link& now : opponent.player->present()) {
      table.edges.push_back(
          {0, now.to, TOURNEY_OPENING_ROUND, static_cast<std::uint16_t>(seen), now.chance});
    }
  }
  const Machine machine(table, rules, 1 - seat, {opponent.noise, opponent.perception_noise});
  const std::uint32_t position = match.tables->position(match.state, match.last_event);
  return best_response(machine, rules, 1 - seat, position).responder_payoff;
}

}  // namespace

double best_payoff(FrozenMatch match, std::size_t seat) {
  const GameTables::Seat& own = match.tables->seats[seat];
  const FrozenPlayer forced_throughout;
  match.seats[seat].player = &forced_throughout;
  FrozenPlay play(match);

  MatchChain choices;
  for (std::uint32_t state = 0; state < play.states(); ++state) {
    for (std::uint32_t action = 0; action < own.actions; ++action) {
      if (state > 0) {
        play.follow(state, {seat, action}, choices);
      } else {
        for (const Step& step : play.start()) choices.add(step);
        choices.end_row();
      }
      if (play.hides_state_from(seat, choices[choices.size() - 1])) {
        return best_payoff_on_beliefs(match, seat);
      }
    }
  }

  const PayoffScale scale(own.payoffs);
  std::vector<double> rewards = match.tables->game.payoffs[seat];
  for (double& reward : rewards) reward = scale.reward(reward);
  const bool certain = choices.items().size() == choices.size();
  return scale.payoff(certain ? best_cycle_mean(choices.items(), own.actions, rewards)
                              : best_mean(choices, own.actions, rewards));
}

}  // namespace tourney::host
