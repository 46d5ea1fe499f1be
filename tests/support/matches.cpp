#include "support/matches.hpp"

#include "support/strategies.hpp"

namespace support {

using namespace tourney::host;

PlayResult play(const tourney::host::Rules& rules, const std::vector<Entry>& entries,
                std::uint64_t repetitions, const RefereeOptions& options) {
  std::vector<LoadedEntrant> contestants;
  contestants.reserve(entries.size());
  PairingMatches fixture{{}, 0, repetitions};
  for (const Entry& entry : entries) {
    contestants.push_back(contestant(entry.id, entry.settings, entry.name));
    fixture.seats.push_back(&contestants.back());
  }
  return Referee(rules, options).play({&fixture, 1}).front();
}

}  // namespace support
