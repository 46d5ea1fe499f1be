#include "solver/decision_process.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::host {
namespace {

/// Smaller differences are rounding. A bias sums many rounds, and gathers some error in each.
constexpr double tie = 1e-13;
constexpr double tie_per_round = 1e-15;
constexpr double most_doubt = 1e-6;
constexpr int most_iterations = 10'000;

}  // namespace

PolicyIteration::PolicyIteration(const DecisionProcess& process, std::vector<std::uint32_t> order)
    : process_(&process),
      order_(std::move(order)),
      choices_(order_.size()),
      gain_(order_.size()),
      bias_(order_.size()) {
  // Looking a few rounds ahead costs less than the iterations that it saves.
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

Earnings PolicyIteration::optimum(double goodwill) {
  int iterations = 0;
  while (iterations < most_iterations && improve(goodwill)) {
    evaluate();
    ++iterations;
  }
  if (iterations == most_iterations || !(doubt_ <= most_doubt)) {
    throw Intractable("its play changes course too rarely to compare replies in double precision");
  }
  return gain_[0];
}

// A bias is a sum up to the next visit to an anchor, so an anchor must be visited often.
void PolicyIteration::reduce() {
  constexpr double lopsided = 32;
  std::vector<double> visits;
  for (std::size_t moved = 0; moved <= order_.size(); ++moved) {
    chain_.reduce(order_, [&](std::uint32_t state) { return process_->links[choices_[state]]; });
    for (const std::uint32_t state : order_) gain_[state] = process_->rewards[choices_[state]];
    chain_.total_to_later(gain_);
    const auto rare = [&](std::uint32_t state) {
      return chain_.anchor(state) && !(gain_[state].rounds <= lopsided);
    };
    if (std::none_of(order_.begin(), order_.end(), rare)) return;
    visits.resize(order_.size());
    for (const std::uint32_t state : order_) visits[state] = chain_.anchor(state) ? 1 : 0;
    chain_.complete_visits(visits);
    const auto busiest = std::max_element(order_.begin(), order_.end(),
                                          [&](auto a, auto b) { return visits[a] < visits[b]; });
    if (visits[*busiest] <= lopsided) return;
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

PolicyIteration::Worth PolicyIteration::worth(std::size_t choice) const {
  Worth worth{{}, process_->rewards[choice]};
  for (const Link& link : process_->links[choice]) {
    worth.gain += gain_[link.to] * link.chance;
    worth.bias += bias_[link.to] * link.chance;
  }
  return worth;
}

bool PolicyIteration::improve(double goodwill) {
  doubt_ = 0;
  const auto better = [&](const Worth& a, const Worth& b) {
    if (std::abs(a.gain.own - b.gain.own) > tie) return a.gain.own > b.gain.own;
    const double favour = goodwill * (a.gain.other - b.gain.other);
    if (std::abs(favour) > tie) return favour > 0;
    const double margin = tie + tie_per_round * (a.bias.rounds + b.bias.rounds);
    if (std::abs(a.bias.own - b.bias.own) > margin) return a.bias.own > b.bias.own;
    if (!(margin <= doubt_)) doubt_ = margin;
    return goodwill * (a.bias.other - b.bias.other) > margin;
  };
  bool changed = false;
  // State 0 is the start, where there is nothing to choose.
  for (std::size_t state = 1; state < choices_.size(); ++state) {
    const std::size_t kept = choices_[state];
    const std::size_t first = state * process_->actions;
    Worth best = worth(kept);
    for (std::size_t choice = first; choice < first + process_->actions; ++choice) {
      if (choice == kept) continue;
      const Worth rival = worth(choice);
      if (!better(rival, best)) continue;
      best = rival;
      choices_[state] = choice;
      changed = true;
    }
  }
  return changed;
}

}  // namespace tourney::host
