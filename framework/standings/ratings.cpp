#include "standings/ratings.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::host {
namespace {

/// A matrix is stored in bands of this many columns, each row by row. Pairings fill it along a row
/// and down a column at once, and so both stay in the cache.
constexpr std::size_t band = 8;

std::size_t cell_at(std::size_t row, std::size_t column, std::size_t size) {
  return (column / band * size + row) * band + column % band;
}

/// The unit vector at which power iteration from all ones settles.
/// A negative eigenvalue's flips are undone. Empty if it does not settle, as for a complex one.
std::vector<double> principal_eigenvector(const std::vector<double>& matrix, std::size_t size) {
  constexpr int steps_per_check = 50;
  std::vector<double> vector(size, 1);
  double earlier_change = INFINITY;
  for (int step = 1;; ++step) {
    std::vector<double> next(size);
    for (std::size_t first = 0; first < size; first += band) {
      std::array<double, band> factors{};
      std::copy_n(&vector[first], std::min(band, size - first), factors.begin());
      for (std::size_t row = 0; row < size; ++row) {
        const double* const cells = &matrix[cell_at(row, first, size)];
        double sum = next[row];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < band; ++i) sum += cells[i] * factors[i];
        next[row] = sum;
      }
    }
    double length = 0;
    double agreement = 0;
    for (std::size_t row = 0; row < size; ++row) {
      length += next[row] * next[row];
      agreement += next[row] * vector[row];
    }
    if (length < 1e-24) return {};
    length = agreement < 0 ? -std::sqrt(length) : std::sqrt(length);
    double change = 0;
    for (std::size_t row = 0; row < size; ++row) {
      next[row] /= length;
      change = std::max(change, std::abs(next[row] - vector[row]));
    }
    vector = std::move(next);
    if (change < 1e-12) break;
    // Give up unless the change has halved since the last check.
    if (step % steps_per_check == 0) {
      if (change > earlier_change / 2) return {};
      earlier_change = change;
    }
  }
  for (double& x : vector) x = std::round(x * 1e10) / 1e10;
  return vector;
}

}  // namespace

void Ratings::Mean::add(double value, double share) {
  if (std::isnan(value)) return;
  sum += share * value;
  weight += share;
}

Ratings::Ratings(const Tournament& tournament, const PlayedPairings& pairings)
    : sums_(tournament.entrants->size()),
      size_(pairings.entrants().size()),
      index_(sums_.size()),
      met_itself_(size_) {
  for (std::uint32_t i = 0; i < size_; ++i) index_[pairings.entrants()[i]] = i;
  const Game& game = tournament.rules.game;
  if (game.has_cooperation() && game.seats() == 2 && pairings.size() >= size_ * (size_ - 1) / 2) {
    matrix_.resize(size_ * (size_ + band));
  }
}

void Ratings::add(const PlayedPairing& played, SideReader& reader) {
  played.each_side([&](std::size_t seat, Seats seats) {
    add(played, seat, reader.side(played, seats).conduct);
  });
}

void Ratings::add(const PlayedPairing& played, std::size_t seat, const Conduct& conduct) {
  const std::uint32_t entrant = played.pairing[seat];
  if (!matrix_.empty()) {
    const std::uint32_t opponent = played.pairing[1 - seat];
    matrix_[cell_at(index_[entrant], index_[opponent], size_)] +=
        played.weight * conduct.cooperation;
    if (opponent == entrant) met_itself_[index_[entrant]] = true;
    if (opponent != entrant && played.last_of_group) ++pairs_met_;
  }
  if (!played.ranked) return;

  Sums& sums = sums_[entrant];
  sums.cooperation.add(conduct.cooperation, played.weight);
  sums.first_move.add(conduct.first_move, played.weight);
  for (std::size_t seen = 0; seen < 4; ++seen) {
    sums.outcomes.at(seen).add(conduct.outcomes.at(seen), played.weight);
    sums.cooperation_after.at(seen).add(conduct.cooperation_after.at(seen), played.weight);
  }
  sums.good_partner.add(conduct.good_partner, played.weight);
}

// The principal eigenvectors of the cooperation matrix C and of 2C - 1.
void Ratings::finish() {
  if (matrix_.empty() || pairs_met_ != size_ * (size_ - 1)) return;
  eigenjesus_ = principal_eigenvector(matrix_, size_);
  for (double& cell : matrix_) cell = 2 * cell - 1;
  for (std::size_t i = 0; i < size_; ++i) {
    if (!met_itself_[i]) matrix_[cell_at(i, i, size_)] = 0;
  }
  eigenmoses_ = principal_eigenvector(matrix_, size_);
}

Rating Ratings::of(std::uint32_t entrant) const {
  const Sums& sums = sums_[entrant];
  Rating rating;
  rating.conduct.cooperation = sums.cooperation.value();
  rating.conduct.first_move = sums.first_move.value();
  for (std::size_t seen = 0; seen < 4; ++seen) {
    rating.conduct.outcomes.at(seen) = sums.outcomes.at(seen).value();
    rating.conduct.cooperation_after.at(seen) = sums.cooperation_after.at(seen).value();
  }
  rating.conduct.good_partner = sums.good_partner.value();
  if (!eigenjesus_.empty()) rating.eigenjesus = eigenjesus_[index_[entrant]];
  if (!eigenmoses_.empty()) rating.eigenmoses = eigenmoses_[index_[entrant]];
  return rating;
}

}  // namespace tourney::host
