#include "evolve/payoff_error.hpp"

#include <algorithm>
#include <cmath>
#include <future>

#include "model/population/random_stream.hpp"

namespace tourney::host {
namespace {

/// Resamples scatter about the estimates, not the true payoffs. Where a figure depends steeply on
/// several payoffs, its interval would be too narrow, so the payoffs' errors are scaled by this.
constexpr double margin = 1.15;

/// The factor that turns a normal variate into Student's t, for a payoff from few matches.
double student_factor(RandomStream& random, std::uint64_t repetitions) {
  if (repetitions > 30) return 1;
  double squares = 0;
  for (std::uint64_t i = 1; i < repetitions; ++i) squares += std::pow(random.normal(), 2);
  return std::sqrt(static_cast<double>(repetitions - 1) / squares);
}

/// Adds the payoffs' error to a figure. `values` are the figure in each resample, and
/// `run_variance` is the part of their variance that is simulation noise.
void widen(Proportion& figure, std::vector<double>& values, double run_variance) {
  if (!figure.se) return;
  std::sort(values.begin(), values.end());
  // In units of the widest gap, since the square of a tiny chance would underflow.
  const double unit = std::max(figure.mean - values.front(), values.back() - figure.mean);
  if (unit == 0) return;
  double squares = 0;
  for (const double value : values) squares += std::pow((value - figure.mean) / unit, 2);
  const double spread = unit * std::sqrt(squares / static_cast<double>(values.size()));
  const double noise = std::sqrt(run_variance + figure.run_variance);
  if (spread <= noise) return;
  const double from_payoffs = std::sqrt(1 - std::pow(noise / spread, 2));

  const std::size_t tail = (values.size() + 1) / 40;
  const double lowest = std::min(figure.mean, values[tail - 1]);
  const double below = from_payoffs * (figure.mean - lowest);
  const double above = from_payoffs * std::max(0.0, values[values.size() - tail] - figure.mean);
  // Without simulation noise the bound is the resample itself, which subtracting could round to 0.
  figure.low = noise == 0 && figure.low == figure.mean
                   ? lowest
                   : std::max(0.0, figure.mean - std::hypot(figure.mean - figure.low, below));
  figure.high = std::min(1.0, figure.mean + std::hypot(figure.high - figure.mean, above));
  // Near 0 or 1 the interval is lopsided, and two standard errors must reach its farther end.
  const double added = std::max({from_payoffs * spread, below / 2, above / 2});
  figure.se = std::min(0.5, std::hypot(*figure.se, added));
}

}  // namespace

PayoffMatrix resample_payoffs(const TypePayoffs& payoffs, const Types& types, const Game& game,
                              std::uint64_t seed) {
  const PayoffRange range = game.payoff_range();
  RandomStream random(seed, UINT64_MAX);
  PayoffMatrix drawn = means_of(payoffs);
  const auto set = [&](std::size_t type, std::size_t column, double errors) {
    const TypePayoff& payoff = payoffs[type][column];
    drawn[type][column] =
        std::clamp(payoff.mean + margin * errors * payoff.se, range.low, range.high);
  };
  if (!types.matrix()) {
    // The errors of a match's m payoffs are drawn apart, with m times their variance, which is no
    // less than any correlation between them could give.
    const double scale = std::sqrt(std::min(types.seats(), types.size()));
    for (std::size_t type = 0; type < payoffs.size(); ++type) {
      for (std::size_t column = 0; column < payoffs[type].size(); ++column) {
        if (!payoffs[type][column].sampled()) continue;
        const double factor = student_factor(random, payoffs[type][column].repetitions);
        set(type, column, scale * factor * random.normal());
      }
    }
    return drawn;
  }
  for (std::size_t type = 0; type < payoffs.size(); ++type) {
    for (std::size_t rival = 0; rival <= type; ++rival) {
      const TypePayoff& payoff = payoffs[type][rival];
      double own = 0;
      double other = 0;
      if (payoff.sampled()) {
        const double factor = student_factor(random, payoff.repetitions);
        const double alone = std::sqrt(1 - payoff.correlation * payoff.correlation);
        own = factor * random.normal();
        other = payoff.correlation * own + alone * factor * random.normal();
      }
      set(rival, type, other);
      set(type, rival, own);
    }
  }
  return drawn;
}

void bootstrap_errors(std::span<Proportion* const> figures, std::size_t resamples,
                      const Simulation& simulation,
                      const std::function<std::vector<Proportion>(std::uint64_t)>& recompute) {
  std::vector<std::vector<double>> values(figures.size(), std::vector<double>(resamples));
  std::vector<double> run_variances(figures.size());
  for (std::size_t done = 0; done < resamples;) {
    simulation.progress(static_cast<double>(done) / static_cast<double>(resamples));
    std::vector<std::future<std::vector<Proportion>>> wave;
    for (std::size_t resample = done; resample < resamples && wave.size() < simulation.threads;
         ++resample) {
      wave.push_back(std::async(std::launch::async, recompute,
                                tourney_random_word(simulation.seed, resample)));
    }
    for (auto& future : wave) {
      const std::vector<Proportion> drawn = future.get();
      for (std::size_t i = 0; i < figures.size(); ++i) {
        values[i][done] = drawn[i].mean;
        run_variances[i] += drawn[i].run_variance / static_cast<double>(resamples);
      }
      ++done;
    }
  }
  for (std::size_t i = 0; i < figures.size(); ++i) widen(*figures[i], values[i], run_variances[i]);
}

}  // namespace tourney::host
