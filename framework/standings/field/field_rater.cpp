#include "standings/field/field_rater.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/ratings/copies.hpp"
#include "standings/field/alpha_rank.hpp"

namespace tourney::host {
namespace {

/// Rounds away the solvers' error, which would split ties, by keeping this many digits of `size`.
double to_digits(double value, double size, int digits) {
  if (size < 1e-290) return 0;
  const double unit = std::pow(10, std::floor(std::log10(size)) + 1 - digits);
  return std::round(value / unit) * unit + 0.0;
}

/// Each row's figure against a mixture of columns. Those that tie for first get the same number.
std::vector<double> nash_averages(const FigureMatrix& figures, const std::vector<double>& mixture) {
  std::vector<double> averages;
  double size = 0;
  for (const std::vector<double>& row : figures) {
    averages.push_back(std::inner_product(row.begin(), row.end(), mixture.begin(), 0.0));
    for (const double figure : row) size = std::max(size, std::abs(figure));
  }
  const double top = *std::max_element(averages.begin(), averages.end());
  for (double& average : averages) {
    average = to_digits(top - average < 1e-8 * size ? top : average, size, 9);
  }
  return averages;
}

}  // namespace

FieldRater::FieldRater(const Tournament& tournament)
    : tournament_(tournament), first_copies_(first_copies(*tournament.entrants)) {}

std::pair<RankingPool, std::uint32_t> FieldRater::key_of(std::uint32_t entrant) const {
  return {tournament_.pairings.pool_of(entrant), first_copies_[entrant]};
}

std::size_t FieldRater::add_kind(std::uint32_t entrant) {
  const auto [known, is_new] = kinds_.try_emplace(key_of(entrant), kinds_.size());
  if (is_new) {
    pools_.push_back(known->first.first);
    cells_.resize(kinds_.size());
    for (std::vector<Cell>& row : cells_) row.resize(kinds_.size());
  }
  return known->second;
}

void FieldRater::add(const PlayedPairing& played, std::size_t seat, const Side& side) {
  const std::size_t kind = add_kind(played.pairing[seat]);
  const std::size_t opponent = add_kind(played.pairing[1 - seat]);
  if (kind == opponent) return;
  const double value = tournament_.pairings.has_pools() ? side.payoff.mean : side.margin;
  // A running mean, which copies without chance leave the same to the last bit.
  Cell& cell = cells_[kind][opponent];
  cell.weight += played.weight;
  cell.mean += (value - cell.mean) * (played.weight / cell.weight);
  size_ = std::max(size_, side.size);
  exact_ &= side.payoff.se == 0.0;
}

double FieldRater::figure(std::size_t kind, std::size_t opponent) const {
  const double own = cells_[kind][opponent].mean;
  if (tournament_.pairings.has_pools()) return own;
  const double margin = (own - cells_[opponent][kind].mean) / 2;
  return std::abs(margin) <= 1e-14 * size_ ? 0 : margin;
}

FigureMatrix FieldRater::figures(const Kinds& rows, const Kinds& columns) const {
  FigureMatrix matrix(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const std::size_t column : columns) matrix[row].push_back(figure(rows[row], column));
  }
  return matrix;
}

FieldRater::Kinds FieldRater::first_twins() const {
  const auto twins = [&](std::size_t a, std::size_t b) {
    for (std::size_t other = 0; other < pools_.size(); ++other) {
      const double apart = std::abs(figure(a, other) - figure(b, other)) +
                           std::abs(figure(other, a) - figure(other, b));
      if (apart > 1e-13 * size_) return false;
    }
    return pools_[a] == pools_[b];
  };
  Kinds first;
  for (std::size_t kind = 0; kind < pools_.size(); ++kind) {
    const auto twin = std::find_if(first.begin(), first.end(),
                                   [&](std::size_t earlier) { return twins(earlier, kind); });
    first.push_back(twin == first.end() ? kind : *twin);
  }
  return first;
}

void FieldRater::rate(Standings& pool) const {
  const bool two_pools = tournament_.pairings.has_pools();
  const Kinds twin = first_twins();
  Kinds own;
  Kinds others;
  for (std::size_t kind = 0; kind < twin.size(); ++kind) {
    if (twin[kind] == kind) (pools_[kind] == pool.front().pool ? own : others).push_back(kind);
  }
  const FigureMatrix earned = figures(own, two_pools ? others : own);
  std::vector<double> weights = hardest_mixture(earned);
  const std::vector<double> averages = nash_averages(earned, weights);
  std::vector<double> shares(own.size(), NAN);
  if (two_pools) {
    const FigureMatrix conceded = figures(others, own);
    weights = hardest_mixture(conceded);
    if (own.size() * others.size() <= most_rated) {
      shares = alpha_rank(earned, conceded, *tournament_.ratings);
    }
  } else {
    shares = alpha_rank(earned, *tournament_.ratings);
  }

  const auto place_of = [&](const Standing& standing) {
    const std::size_t kind = twin[kinds_.at(key_of(standing.entrant))];
    return std::lower_bound(own.begin(), own.end(), kind) - own.begin();
  };
  std::vector<std::uint32_t> copies(own.size());
  for (const Standing& standing : pool) ++copies[place_of(standing)];
  const double error = exact_ ? 0 : NAN;
  for (Standing& standing : pool) {
    const auto place = place_of(standing);
    standing.nash_average = {averages[place], error, error};
    standing.nash_weight = to_digits(weights[place], 1, 9) / copies[place];
    standing.copies = copies[place];
    if (std::isnan(shares[place])) continue;
    standing.alpha_rank = {to_digits(shares[place], shares[place], 8), error, error};
  }
}

}  // namespace tourney::host
