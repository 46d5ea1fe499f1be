#include "standings/field/alpha_rank.hpp"

#include <algorithm>
#include <cmath>

#include "solver/markov/takeovers.hpp"

namespace tourney::host {
namespace {

/// A mutant, what it earns beyond the residents, and the state that its takeover leads to.
struct Mutant {
  std::size_t to;
  double gain;
};

/// (1 - exp(-pull)) / (1 - exp(-size pull)), without overflow.
WideDouble fixation(double pull, double size) {
  if (pull == 0) return WideDouble(1 / size);
  const WideDouble uphill = WideDouble::exp((size - 1) * std::min(pull, 0.0));
  return uphill * WideDouble(std::expm1(-std::abs(pull)) / std::expm1(-size * std::abs(pull)));
}

std::vector<double> shares_under(const std::vector<std::vector<Mutant>>& mutants,
                                 const FieldRatings& settings) {
  const double size = settings.population;
  // Beyond this the exponents would overflow, and stronger selection changes no share.
  constexpr double largest_exponent = 1e12;
  double alpha = settings.alpha;
  for (const std::vector<Mutant>& of_state : mutants) {
    for (const Mutant& mutant : of_state) {
      if (mutant.gain < 0) alpha = std::min(alpha, largest_exponent / (size * -mutant.gain));
    }
  }
  std::vector<std::vector<Takeover>> takeovers(mutants.size());
  for (std::size_t state = 0; state < mutants.size(); ++state) {
    for (const auto& [to, gain] : mutants[state]) {
      if (to == state) continue;
      takeovers[state].push_back({static_cast<std::uint32_t>(to), fixation(alpha * gain, size)});
    }
  }
  return stationary_shares(takeovers);
}

}  // namespace

std::vector<double> alpha_rank(const FigureMatrix& margins, const FieldRatings& settings) {
  std::vector<std::vector<Mutant>> mutants(margins.size());
  for (std::size_t resident = 0; resident < margins.size(); ++resident) {
    for (std::size_t mutant = 0; mutant < margins.size(); ++mutant) {
      mutants[resident].push_back({mutant, margins[mutant][resident]});
    }
  }
  return shares_under(mutants, settings);
}

std::vector<double> alpha_rank(const FigureMatrix& own, const FigureMatrix& others,
                               const FieldRatings& settings) {
  const std::size_t rows = own.size();
  const std::size_t columns = others.size();
  std::vector<std::vector<Mutant>> mutants(rows * columns);
  for (std::size_t state = 0; state < mutants.size(); ++state) {
    const std::size_t row = state / columns;
    const std::size_t column = state % columns;
    for (std::size_t i = 0; i < rows; ++i) {
      mutants[state].push_back({i * columns + column, own[i][column] - own[row][column]});
    }
    for (std::size_t i = 0; i < columns; ++i) {
      mutants[state].push_back({row * columns + i, others[i][row] - others[column][row]});
    }
  }
  const std::vector<double> joint = shares_under(mutants, settings);
  std::vector<double> shares(rows);
  for (std::size_t state = 0; state < joint.size(); ++state)
    shares[state / columns] += joint[state];
  return shares;
}

}  // namespace tourney::host
