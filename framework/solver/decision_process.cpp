#include "solver/decision_process.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::host {
namespace {

/// Values closer than `tie` are equal. A bias sums many rounds, so each round adds to its margin.
constexpr double tie = 1e-13;
constexpr double tie_per_round = 1e-15;
constexpr double largest_tie_margin = 1e-6;
constexpr int most_iterations = 10'000;

}  // namespace

PolicyIteration::PolicyIteration(const DecisionProcess& process, std::vector<std::uint32_t> order)
    : process_(&process),
      order_(std::move(order)),
      choices_(order_.size()),
      gain_(order_.size()),
      bias_(order_.size()) {
  // Starts from three sweeps of value iteration, which cost less than the iterations that they
  // save.
  for (int horizon = 0; horizon < 3; ++horizon) {
    for (const std::uint32_t state : order_) {
      const std::size_t first = state * process.actions;
      double best = -1;
      for (std::size_t choice = first; choice < first + process.actions; ++choice) {
        double total = process.rewards[choice].own;
        for (const Link& link : process.links[choice]) total += link.chance * bias_[link.to].own;
        if (total <= best) continue;
        best = total;
        choices_[state] = choice;
      }
      gain_[state].own = best;
    }
    gain_.swap(bias_);
  }
  evaluate();
}

Earnings PolicyIteration::optimum(double tie_break) {
  int iterations = 0;
  while (iterations < most_iterations && improve(tie_break)) {
    evaluate();
    ++iterations;
  }
  if (iterations == most_iterations || !(tie_margin_ <= largest_tie_margin)) {
    throw Intractable(
        "some of its changes of state are so rare that rounding errors would decide the best "
        "response");
  }
  return gain_[0];
}

// Reduces the current policy's chain. A bias is summed until the next visit to an anchor, and loses
// precision if that is far off, so a rarely visited anchor is replaced by the most visited state.
void PolicyIteration::reduce() {
  constexpr double longest_return = 32;
  std::vector<double> visits;
  for (std::size_t moved = 0; moved <= order_.size(); ++moved) {
    chain_.reduce(order_, [&](std::uint32_t state) { return process_->links[choices_[state]]; });
    for (const std::uint32_t state : order_) gain_[state] = process_->rewards[choices_[state]];
    chain_.total_to_later(gain_);
    const auto rare = [&](std::uint32_t state) {
      return chain_.anchor(state) && !(gain_[state].rounds <= longest_return);
    };
    if (std::none_of(order_.begin(), order_.end(), rare)) return;
    visits.resize(order_.size());
    for (const std::uint32_t state : order_) visits[state] = chain_.anchor(state) ? 1 : 0;
    chain_.complete_visits(visits);
    const auto busiest = std::max_element(order_.begin(), order_.end(),
                                          [&](auto a, auto b) { return visits[a] < visits[b]; });
    if (visits[*busiest] <= longest_return) return;
    std::rotate(busiest, busiest + 1, order_.end());
  }
  throw Underflow();
}

void PolicyIteration::evaluate() {
  reduce();
  for (const std::uint32_t state : order_) {
    Earnings& cycle = gain_[state];
    if (chain_.anchor(state)) cycle = {cycle.own / cycle.rounds, cycle.other / cycle.rounds, 0};
  }
  chain_.spread_from_anchors(gain_);
  for (const std::uint32_t state : order_) {
    bias_[state] = process_->rewards[choices_[state]];
    bias_[state] += gain_[state] * -1;
  }
  chain_.total_to_anchor(bias_);
  for (const std::uint32_t state : order_) {
    if (chain_.anchor(state)) bias_[state] = {};
  }
}

PolicyIteration::ActionValue PolicyIteration::value_of(std::size_t choice) const {
  ActionValue value{{}, process_->rewards[choice]};
  for (const Link& link : process_->links[choice]) {
    value.gain += gain_[link.to] * link.chance;
    value.bias += bias_[link.to] * link.chance;
  }
  return value;
}

bool PolicyIteration::improve(double tie_break) {
  tie_margin_ = 0;
  const auto better = [&](const ActionValue& a, const ActionValue& b) {
    if (std::abs(a.gain.own - b.gain.own) > tie) return a.gain.own > b.gain.own;
    const double other_gain = tie_break * (a.gain.other - b.gain.other);
    if (std::abs(other_gain) > tie) return other_gain > 0;
    const double margin = tie + tie_per_round * (a.bias.rounds + b.bias.rounds);
    if (std::abs(a.bias.own - b.bias.own) > margin) return a.bias.own > b.bias.own;
    if (!(margin <= tie_margin_)) tie_margin_ = margin;
    return tie_break * (a.bias.other - b.bias.other) > margin;
  };
  bool changed = false;
  // State 0 is the start, where there is nothing to choose.
  for (std::size_t state = 1; state < choices_.size(); ++state) {
    const std::size_t current = choices_[state];
    const std::size_t first = state * process_->actions;
    ActionValue best = value_of(current);
    for (std::size_t choice = first; choice < first + process_->actions; ++choice) {
      if (choice == current) continue;
      const ActionValue rival = value_of(choice);
      if (!better(rival, best)) continue;
      best = rival;
      choices_[state] = choice;
      changed = true;
    }
  }
  return changed;
}

}  // namespace tourney::host
