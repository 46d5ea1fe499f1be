#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "model/seats.hpp"
#include "model/spec.hpp"
#include "tally/figures.hpp"
#include "tally/tallies.hpp"

namespace tourney::host {

/// A pairing that was played.
struct PlayedPairing {
  std::uint64_t number = 0;
  Pairing pairing;
  /// As Tallies gives them.
  const std::string* tally = nullptr;
  std::uint32_t kind = 0;
  /// Whether it counts in the leaderboard.
  bool ranked = true;
  /// The same entrants may play in several orders of seats. Those pairings are a group: they follow
  /// each other, and their weights add up to 1.
  double weight = 1;
  bool last_of_group = true;

  /// Calls `visit(seat, seats)` for each entrant, with the first of its seats and all of them. With
  /// `by_seat`, each seat is a side of its own.
  template <class Visit>
  void each_side(Visit visit, bool by_seat = false) const {
    for (std::size_t seat = 0; seat < pairing.size(); ++seat) {
      const Seats seats = by_seat ? 1U << seat : seats_held(pairing, seat);
      if (seats % (1U << seat) == 0) visit(seat, seats);
    }
  }
};

/// The entrants and pairings of a tournament in the order of their names, so that no row and no
/// sum depends on the order of entry. Numbers within names count by value.
class PlayedPairings {
 public:
  /// Both arguments must outlive it.
  PlayedPairings(const Tournament& tournament, const Tallies& tallies);

  /// The entrants that played.
  [[nodiscard]] const std::vector<std::uint32_t>& entrants() const { return entrants_; }
  [[nodiscard]] std::size_t size() const { return order_.size(); }
  void each_pairing(const std::function<void(const PlayedPairing&)>& visit) const;

 private:
  [[nodiscard]] std::span<const std::uint32_t> pairing(std::size_t number) const;

  const Tournament& tournament_;
  const Tallies& tallies_;
  std::vector<std::uint32_t> entrants_;
  /// Every pairing, end to end: the spec works each out anew when asked.
  std::vector<std::uint32_t> pairings_;
  /// The pairings that were played, and for each whether it is the last of its group.
  std::vector<std::uint32_t> order_;
  std::vector<bool> last_of_group_;
};

}  // namespace tourney::host
