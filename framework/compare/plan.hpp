#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "model/spec.hpp"

namespace tourney::host {

/// The matches that compare two entrants. Wherever the spec has either meet others, each of them
/// takes that place in turn, on the same random numbers.
struct ComparisonPlan {
  /// A place is a pairing with one seat left open. These are those against one set of opponents,
  /// who may sit in several orders.
  struct Opponent {
    /// Their names, joined by " + ".
    std::string name;
    std::uint64_t first_place = 0;
    /// The open seat of each place.
    std::vector<std::uint32_t> seats;
  };

  /// Finds the entrants by what the user typed. Throws SpecError if they are not two entrants of
  /// every tournament, or meet no others.
  ComparisonPlan(const Spec& spec, const std::string& typed_a, const std::string& typed_b);

  /// The number of the pairing in which A (0) or B (1) takes a place.
  [[nodiscard]] std::uint64_t pairing(std::size_t tournament, std::uint64_t place,
                                      std::size_t side) const {
    return side * (matches.tournaments[tournament].pairings.size() / 2) + place;
  }

  /// The names of A and B.
  std::array<std::string, 2> names;
  /// The spec to play. It records each match's score.
  Spec matches;
  /// [tournament], in order of name.
  std::vector<std::vector<Opponent>> opponents;
};

}  // namespace tourney::host
