#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/population/network.hpp"
#include "spec/input_files.hpp"
#include "spec/players/entrant_index.hpp"
#include "spec/yaml/field.hpp"

/// The keys `population`, `graph` and `placement`, which `evolve` and `society` share.
namespace tourney::host {

/// [entrant]: how many members a map from names to counts gives it, if it names the entrant.
std::vector<std::optional<std::uint64_t>> read_counts(const Field& field,
                                                      const EntrantIndex& index);

/// [entrant]: its members. If `field` is a list with a name for each place, it also fills in
/// `network.types`.
std::vector<std::uint64_t> read_population(const Field& field, const EntrantIndex& index,
                                           Network& network);

/// Reads the section's `graph` and `placement`, for a population with that many members.
void read_network(const Section& section, const EntrantIndex& index, std::uint64_t members,
                  const InputFiles& files, Network& network);

/// Refuses a listed graph that falls apart. `field` is the key `graph`.
void require_connected(const Field& field, const Network& network, std::uint64_t members);

}  // namespace tourney::host
