#include "evolve/replicator.hpp"

#include <algorithm>
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <cmath>

#include "model/error.hpp"

namespace tourney::host {
namespace {

namespace odeint = boost::numeric::odeint;
using State = std::vector<double>;

/// The state is the logarithm of each share, so none turns negative and a type can return from
/// however far it has fallen. An absent type is at minus infinity, and stays there.
State shares_of(const State& logs) {
  const double highest = *std::max_element(logs.begin(), logs.end());
  State shares = logs;
  double total = 0;
  for (double& share : shares) total += share = std::exp(share - highest);
  for (double& share : shares) share /= total;
  return shares;
}

/// The mean of the censuses, by the trapezoid rule.
std::vector<Proportion> second_half(const Trajectory& trajectory) {
  constexpr std::size_t half = trajectory_intervals / 2;
  std::vector<Proportion> means(trajectory.front().shares.size());
  for (std::size_t type = 0; type < means.size(); ++type) {
    double sum = 0;
    for (std::size_t i = half; i < trajectory_intervals; ++i) {
      sum += trajectory[i].shares[type].mean + trajectory[i + 1].shares[type].mean;
    }
    means[type] = {sum / trajectory_intervals};
  }
  return means;
}

}  // namespace

Abundance replicate(const Selection& selection, const Evolution& evolution) {
  const auto growth = [&](const State& logs, State& rates, double /*time*/) {
    const State shares = shares_of(logs);
    double mean = 0;
    for (std::size_t type = 0; type < shares.size(); ++type) {
      double payoff = 0;
      for (std::size_t opponent = 0; opponent < shares.size(); ++opponent) {
        payoff += selection(type, opponent) * shares[opponent];
      }
      rates[type] = payoff;
      mean += shares[type] * payoff;
    }
    for (double& rate : rates) rate -= mean;
  };

  using Stepper = odeint::controlled_runge_kutta<odeint::runge_kutta_dopri5<State>>;
  Stepper stepper(Stepper::error_checker_type(1e-11, 1e-11));
  State logs;
  for (const std::uint64_t count : evolution.population) {
    logs.push_back(std::log(static_cast<double>(count)));
  }
  auto steps_left = static_cast<std::int64_t>(2e9 / std::pow(logs.size() + 16, 2));
  steps_left = std::max<std::int64_t>(steps_left, 20'000);
  const auto end = static_cast<double>(evolution.generations);
  double now = 0;
  double stride = end / trajectory_intervals;
  Trajectory trajectory;
  for (std::size_t interval = 0; interval <= trajectory_intervals; ++interval) {
    const double census = end * static_cast<double>(interval) / trajectory_intervals;
    while (now < census) {
      if (--steps_left < 0) {
        throw SpecError(
            "replicator dynamics take too many steps at this speed: lower evolve.selection or "
            "evolve.generations");
      }
      double step = std::min(stride, census - now);
      const bool whole = step == stride;
      if (stepper.try_step(growth, logs, now, step) == odeint::fail || whole) stride = step;
    }
    trajectory.push_back({census, {}});
    for (const double share : shares_of(logs)) trajectory.back().shares.push_back({share});
  }
  return {trajectory, second_half(trajectory)};
}

}  // namespace tourney::host
