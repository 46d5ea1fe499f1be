#include "solver/best_response.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "solver/decision_process.hpp"
#include "solver/match_chain.hpp"

namespace tourney::host {
namespace {

/// The responder's beliefs: distributions over the player's state, given the executed moves. A
/// policy on beliefs is optimal (Astrom, 1965), and is found exactly if they are finitely many. A
/// belief that is certain of one state has that state's number.
class Beliefs {
 public:
  explicit Beliefs(const Machine& player) : player_(&player), certain_(player.table_states()) {}

  template <class Visit>
  void follow(std::uint64_t from, std::size_t outcome, bool opening, Visit visit) {
    const auto links = [&](std::size_t state) {
      return opening ? player_->opening(state, outcome) : player_->play(state, outcome);
    };
    if (from < certain_ && links(from).size() <= 1) {
      for (const Link& link : links(from)) visit(link.to, link.chance);
      return;
    }
    std::vector<Link> next;
    double total = 0;
    for (const Link& state : states_of(from)) {
      for (const Link& link : links(state.to)) {
        const double chance = state.chance * link.chance;
        if (chance > 0) next.push_back({link.to, chance});
        total += chance;
      }
    }
    for (Link& link : next) link.chance /= total;
    if (total > 0) visit(number(std::move(next)), total);
  }

  std::uint64_t enter(std::uint64_t from) {
    if (from < certain_) return player_->entry(from);
    std::vector<Link> states = states_of(from);
    for (Link& state : states) state.to = player_->entry(state.to);
    return number(std::move(states));
  }

 private:
  static constexpr std::size_t most_uncertain = 4096;

  [[nodiscard]] std::vector<Link> states_of(std::uint64_t belief) const {
    if (belief < certain_) return {{static_cast<std::uint32_t>(belief), 1}};
    return uncertain_[belief - certain_];
  }

  std::uint64_t number(std::vector<Link> states) {
    merge_links(states);
    if (states.size() == 1) return states.front().to;
    std::vector<std::uint64_t> key;
    for (const Link& state : states) key.insert(key.end(), {state.to, rounded_bits(state.chance)});
    const auto [known, inserted] =
        numbers_.try_emplace(std::move(key), certain_ + uncertain_.size());
    if (inserted) uncertain_.push_back(std::move(states));
    if (uncertain_.size() > most_uncertain) {
      throw Intractable("its moves do not show which state it is in");
    }
    return known->second;
  }

  const Machine* player_;
  std::size_t certain_;
  std::vector<std::vector<Link>> uncertain_;
  std::map<std::vector<std::uint64_t>, std::uint64_t> numbers_;
};

/// Maps a seat's payoffs into [0, 1], so that a tie means the same in any game. It divides by a
/// power of two, which keeps whole numbers exact.
class PayoffScale {
 public:
  explicit PayoffScale(const std::vector<double>& payoffs) {
    const auto [low, high] = std::minmax_element(payoffs.begin(), payoffs.end());
    lowest_ = *low;
    if (*high > *low) unit_ = std::ldexp(2.0, std::ilogb(*high - *low));
  }
  [[nodiscard]] double reward(double payoff) const { return (payoff - lowest_) / unit_; }
  [[nodiscard]] double payoff(double reward) const { return lowest_ + reward * unit_; }

 private:
  double lowest_ = 0;
  double unit_ = 1;
};

}  // namespace

BestResponse best_response(const Machine& player, const Rules& rules, std::size_t seat) {
  Beliefs beliefs(player);
  const MatchChain match = build_match_chain(beliefs, rules);

  const Game& game = rules.game;
  const std::size_t responder = 1 - seat;
  const PayoffScale own(game.payoffs[responder]);
  const PayoffScale other(game.payoffs[seat]);
  std::vector<std::pair<std::size_t, Earnings>> outcomes;
  outcomes.reserve(game.outcomes());
  for (std::size_t outcome = 0; outcome < game.outcomes(); ++outcome) {
    outcomes.emplace_back(game.action_of(outcome, responder),
                          Earnings{own.reward(game.payoffs[responder][outcome]),
                                   other.reward(game.payoffs[seat][outcome]), 0});
  }

  DecisionProcess process;
  process.actions = game.actions[responder].size();
  const double as_intended = execution_chance(rules.noise, process.actions, true);
  const double by_noise = execution_chance(rules.noise, process.actions, false);
  const std::size_t links = match.items().size() * (by_noise > 0 ? process.actions : 1);
  if (links > most_steps) throw TooManyStates();
  process.rewards.assign(match.size() * process.actions, {0, 0, 1});
  process.links.reserve(process.rewards.size(), links + match[0].size() * process.actions);
  for (std::size_t from = 0; from < match.size(); ++from) {
    for (std::size_t action = 0; action < process.actions; ++action) {
      for (const Step& step : match[from]) {
        const auto& [executed, reward] = outcomes[step.outcome];
        const double chance = step.chance * (from == 0            ? 1
                                             : executed == action ? as_intended
                                                                  : by_noise);
        if (chance == 0) continue;
        process.links.add({step.to, chance});
        if (from > 0) process.rewards[from * process.actions + action] += reward * chance;
      }
      process.links.end_row();
    }
  }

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
