#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace tourney::host {

/// Two places that are neighbours.
using GraphEdge = std::array<std::uint32_t, 2>;

/// Where the members of a population live: the keys `graph` and `placement`.
struct Network {
  enum class Shape { well_mixed, cycle, star, lattice, small_world, scale_free, random, listed };
  enum class Placing { random, block, hubs };

  Shape shape = Shape::well_mixed;
  /// Of each place on a lattice, and on average in a graph that is drawn at random.
  std::uint32_t neighbours = 4;
  /// The chance that an edge of a small world leads anywhere.
  double rewiring = 0;
  /// The edges of a graph that the spec or a file lists.
  std::vector<GraphEdge> edges;

  /// [place]: its type, where the spec lists them all. Otherwise empty.
  std::vector<std::uint32_t> types;
  /// [type], or empty if all are placed at random.
  std::vector<Placing> placings;
  bool operator==(const Network&) const = default;

  [[nodiscard]] bool well_mixed() const { return shape == Shape::well_mixed; }
  /// Whether each run draws a graph of its own.
  [[nodiscard]] bool drawn() const {
    return shape == Shape::small_world || shape == Shape::scale_free || shape == Shape::random;
  }
};

}  // namespace tourney::host
