#include "tally/weights.hpp"

#include <algorithm>

namespace tourney::host {
namespace {

/// The measure in terms of the features of a large game.
std::vector<Big> combination(const Layout& layout, std::size_t seat, Measure measure) {
  std::vector<Big> weights(layout.largest_steps.size());
  const auto pay = [&](long own, long others) {
    for (std::size_t payee = 0; payee < layout.seats; ++payee) {
      Big weight = payee == seat ? own : others;
      for (std::size_t digit = 0; digit < layout.digits; ++digit) {
        weights[layout.payoff_feature(payee, digit)] = weight;
        weight *= std::uint64_t{1} << layout.digit_bits;
      }
    }
  };
  const std::size_t cooperation =
      layout.cooperation_feature(measure == Measure::cooperation ? seat : layout.seats);
  if (measure == Measure::payoff) pay(1, 0);
  if (measure == Measure::opponent_payoff) pay(0, 1);
  if (measure == Measure::margin) pay(static_cast<long>(layout.seats) - 1, -1);
  if (measure == Measure::relative) weights[Layout::relative_feature(seat)] = 1;
  if (measure >= Measure::cooperation && cooperation < weights.size()) weights[cooperation] = 1;
  return weights;
}

Big weighed(const std::int64_t* steps, const std::vector<Big>& weights) {
  Big value = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (steps[i] != 0 && weights[i] != 0) value += weights[i] * steps[i];
  }
  return value;
}

/// In a large game. A feature's total fits a cell, since its square does.
std::vector<Count> feature_totals(const Layout& layout, const EventCounts& counts) {
  static_assert(Layout::rounds_feature == 0);
  std::vector<Count> totals(layout.features);
  const Count matches = counts.matches;
  const Count* const products = counts.rounds + layout.events;
  const Count length = matches > 0 ? counts.total / matches : 0;
  // If all matches are of one length, a feature's products with the rounds give its total.
  if (length > 0 && length * matches == counts.total && length * counts.total == products[0]) {
    for (std::size_t i = 0; i < totals.size(); ++i) totals[i] = products[i * (i + 1) / 2] / length;
    return totals;
  }
  for (const std::uint32_t event : counts.events) {
    const Count rounds = counts.rounds[event];
    const std::int64_t* const steps = layout.steps(event);
    for (std::size_t i = 0; rounds != 0 && i < totals.size(); ++i) totals[i] += rounds * steps[i];
  }
  return totals;
}

}  // namespace

Weights::Weights(const Layout& layout, std::size_t seat, Measure measure)
    : by_event(layout.events) {
  const std::vector<Big> large = combination(layout, seat, measure);
  if (!layout.small) by_feature = large;
  for (std::size_t event = 0; layout.small && event < layout.events; ++event) {
    by_feature.push_back(weighed(layout.steps(event), large));
  }
  if (measure <= Measure::margin) divisor = layout.units_in_one;
  if (measure != Measure::payoff && measure <= Measure::relative) divisor *= layout.seats - 1;

  Big most = 1;
  for (std::size_t i = 0; i < by_feature.size(); ++i) {
    most += abs(by_feature[i]) *
            (layout.small ? 1 : std::max<std::uint64_t>(1, layout.largest_steps[i]));
  }
  if (most < std::numeric_limits<std::int64_t>::max()) {
    reach = static_cast<double>(most);
    for (const Big& weight : by_feature) narrow.push_back(static_cast<std::int64_t>(weight));
  }

  std::vector<std::size_t> used;
  for (std::size_t i = 0; i < narrow.size(); ++i) {
    if (narrow[i] != 0) used.push_back(i);
  }
  for (std::size_t event = 0; event < layout.events; ++event) {
    const std::int64_t* const steps = layout.steps(event);
    if (layout.small || narrow.empty()) {
      by_event[event] = static_cast<double>(weighed(steps, large));
      continue;
    }
    std::int64_t value = 0;
    for (const std::size_t i : used) value += static_cast<std::int64_t>(narrow[i]) * steps[i];
    by_event[event] = static_cast<double>(value);
  }
}

Big wide_total(const Layout& layout, const std::vector<Big>& weights, const EventCounts& counts) {
  if (layout.small) {
    Big total = 0;
    for (const std::uint32_t event : counts.events) total += weights[event] * counts.rounds[event];
    return total;
  }
  std::vector<Count> unkept;
  std::vector<Count>& features = counts.features != nullptr ? *counts.features : unkept;
  if (features.empty()) features = feature_totals(layout, counts);
  Big total = 0;
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (weights[i] != 0) total += weights[i] * features[i];
  }
  return total;
}

}  // namespace tourney::host
