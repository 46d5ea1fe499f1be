#pragma once

#include <cstdint>
#include <string>
#include <tourney/about.hpp>
#include <vector>

#include "match/referee.hpp"
#include "tally/figures.hpp"

namespace support {

/// A bundled strategy with its parameters.
struct Entry {
  std::string id;
  std::vector<tourney::Setting> settings = {};
  std::string name = {};
};

/// Plays one pairing in this process.
tourney::host::PlayResult play(const tourney::host::Rules& rules, const std::vector<Entry>& entries,
                               std::uint64_t repetitions,
                               const tourney::host::RefereeOptions& options = {});

}  // namespace support
