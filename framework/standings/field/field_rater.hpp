#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "standings/field/maxent_nash.hpp"
#include "standings/standings.hpp"

namespace tourney::host {

/// Gathers the sides of a field into one matrix, and rates its entrants by Nash averaging and
/// alpha-rank. The matrix has a row for each *kind*: an entrant with all its copies.
class FieldRater {
 public:
  /// The tournament must have `ratings`, and outlive it.
  explicit FieldRater(const Tournament& tournament);

  /// Takes every side of every ranked pairing, of one tournament or of several with the same
  /// entrants.
  void add(const PlayedPairing& played, std::size_t seat, const Side& side);
  /// Fills in the ratings of the whole of one pool.
  void rate(Standings& pool) const;

 private:
  using Kinds = std::vector<std::size_t>;
  struct Cell {
    double mean = 0;
    double weight = 0;
  };

  std::size_t add_kind(std::uint32_t entrant);
  [[nodiscard]] std::pair<RankingPool, std::uint32_t> key_of(std::uint32_t entrant) const;
  [[nodiscard]] double figure(std::size_t kind, std::size_t opponent) const;
  [[nodiscard]] FigureMatrix figures(const Kinds& rows, const Kinds& columns) const;
  /// [kind]: the first kind of its pool that has the same results against every opponent.
  [[nodiscard]] Kinds first_twins() const;

  const Tournament& tournament_;
  std::vector<std::uint32_t> first_copies_;
  /// Kinds are numbered as they come, and so in the order of their names.
  std::map<std::pair<RankingPool, std::uint32_t>, std::size_t> kinds_;
  std::vector<RankingPool> pools_;
  /// [kind][opponent's kind]: its margin or, where there are two pools, its payoff.
  std::vector<std::vector<Cell>> cells_;
  /// The largest mean absolute payoff, to which rounding errors are proportional.
  double size_ = 0;
  bool exact_ = true;
};

}  // namespace tourney::host
