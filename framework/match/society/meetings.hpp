#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

#include "graph/graph.hpp"
#include "match/society/agents.hpp"
#include "match/society/society_record.hpp"

namespace tourney::host {

/// What a way of meeting works with. All of it outlives the meetings.
struct SocietyParts {
  const Rules& rules;
  const RefereeOptions& options;
  const kernels::Kernels& kernels;
  std::uint64_t repetition;
  /// Null if the society is well mixed.
  const Graph* graph;
  /// [place]
  std::span<const std::uint32_t> types;
  Agents& agents;
  RandomStream& random;
};

/// Carries moves between the agents, and counts what they earn.
class Meetings {
 public:
  Meetings() = default;
  Meetings(const Meetings&) = delete;
  Meetings& operator=(const Meetings&) = delete;
  virtual ~Meetings() = default;

  /// Draws who meets whom, and has the agents that meet nobody sit out.
  virtual void arrange() = 0;
  /// Takes the agents' intended moves, or draws those of the opening, and fills in what they see.
  virtual void play_round(std::uint64_t round, bool opening) = 0;
  /// Adds what each type has played since the last call.
  virtual void collect(std::span<AgentTotals> by_type) = 0;
};

/// The agents pair off at random along the graph's edges. The second is for matches that need a
/// World.
std::unique_ptr<Meetings> meet_in_pairs(const SocietyParts& parts);
std::unique_ptr<Meetings> meet_in_worlds(const SocietyParts& parts);
/// Each agent makes one move against all its neighbours, and is paid the mean.
std::unique_ptr<Meetings> meet_all_neighbours(const SocietyParts& parts);
/// The same, faster. Null unless the game has two actions and the graph is a lattice.
std::unique_ptr<Meetings> meet_on_two_action_lattice(const SocietyParts& parts);

/// to[i] = from[indices[i]], for a multiple of eight indices.
inline void gather(const std::uint8_t* from, std::span<const std::uint32_t> indices,
                   std::uint8_t* to) {
  // Eight bytes are read before any is written, since a store of a byte may alias everything.
  for (std::size_t first = 0; first < indices.size(); first += 8) {
    std::uint64_t eight = 0;
    for (std::size_t i = 0; i < 8; ++i) eight |= std::uint64_t{from[indices[first + i]]} << 8 * i;
    std::memcpy(to + first, &eight, sizeof eight);
  }
}

}  // namespace tourney::host
