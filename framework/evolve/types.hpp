#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/spec.hpp"

namespace tourney::host {

/// The types of a population model, and who meets whom. A symmetric game has one population, whose
/// members fill all the seats. An asymmetric game has a population for each seat.
class Types {
 public:
  /// The types in the other seats of a match. They are in rising order, which in an asymmetric game
  /// is the order of the seats.
  using Opponents = std::vector<std::uint32_t>;

  struct Population {
    /// Its types are those from `first` and before `end`.
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint64_t members = 0;
    /// All that one of its members can meet, in lexical order. Each is a column of the payoffs.
    std::vector<Opponents> columns;

    [[nodiscard]] std::uint32_t types() const { return end - first; }
  };

  /// Of a tournament with an `evolve` section. Entrants that are marked in `left_out` get no type.
  /// Throws SpecError if there would be too many payoffs.
  explicit Types(const Tournament& tournament, const std::vector<bool>& left_out = {});
  /// One population in a game of two, with that many members of each type.
  explicit Types(std::vector<std::uint64_t> members);

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] std::size_t seats() const { return seats_; }
  /// [type]: its members at the start, and its entrant.
  [[nodiscard]] const std::vector<std::uint64_t>& members() const { return members_; }
  [[nodiscard]] const std::vector<std::uint32_t>& entrants() const { return entrants_; }
  [[nodiscard]] const std::vector<Population>& populations() const { return populations_; }
  /// The number of a type's population, which in an asymmetric game is its seat.
  [[nodiscard]] std::size_t seat_of(std::size_t type) const;
  [[nodiscard]] const Population& population_of(std::size_t type) const {
    return populations_[seat_of(type)];
  }
  /// Whether the game is a symmetric one of two, so that a column is simply the opponent's type.
  [[nodiscard]] bool matrix() const { return seats_ == 2 && populations_.size() == 1; }

  /// Whether two members of the one population take turns, and so meet in both seat orders.
  [[nodiscard]] bool both_orders() const { return both_orders_; }

  /// Every match that the payoffs need, each once. Only for types of which none was left out.
  [[nodiscard]] Pairings pairings(const std::vector<Entrant>& entrants) const;
  /// The type in each seat of a pairing, or none if one of its entrants was left out.
  [[nodiscard]] std::vector<std::uint32_t> seated(const Pairing& pairing) const;
  /// The column in which the type in `seat` finds its payoff for that match.
  [[nodiscard]] std::size_t column(std::vector<std::uint32_t> seated, std::size_t seat) const;

  /// The chance that a member of `type` meets those opponents, given the members of each type.
  /// Unless the population is `infinite`, nobody meets itself or takes two seats.
  [[nodiscard]] double chance(std::size_t type, const Opponents& opponents,
                              std::span<const double> counts, bool infinite) const;

 private:
  void list_columns();

  std::size_t seats_ = 2;
  bool both_orders_ = false;
  std::vector<std::uint64_t> members_;
  std::vector<std::uint32_t> entrants_;
  std::vector<Population> populations_;
};

}  // namespace tourney::host
