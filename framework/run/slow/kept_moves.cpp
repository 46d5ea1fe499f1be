#include "run/slow/kept_moves.hpp"

#include <memory>
#include <random>

#include "run/identity.hpp"

namespace tourney::host {

void keep_moves_in(Session& session, const std::filesystem::path& folder,
                   SlowSettings::Calls calls) {
  if (!any_slow(session.catalogue())) return;
  Budget budget = session.pool().budget();
  SlowSettings settings = *budget.slow;
  settings.calls = calls;
  settings.folder = folder;
  settings.command = std::random_device()();
  settings.file_hashes.clear();
  for (const auto& [text, hash] : parameter_files(session.spec())) {
    settings.file_hashes[text] += hash;
  }
  budget.slow = std::make_shared<SlowSettings>(std::move(settings));
  session.pool().set_budget(budget);
}

double slow_moves_in(const Spec& spec) {
  if (!any_slow(strategies_in(spec))) return 0;
  double moves = 0;
  for (const Tournament& tournament : spec.tournaments) {
    const Rules& rules = tournament.rules;
    double players = 0;
    for (std::uint64_t number = 0; number < tournament.pairings.size(); ++number) {
      const Pairing pairing = tournament.pairings[number];
      for (std::size_t seat = 0; seat < pairing.size(); ++seat) {
        if (!is_slow((*tournament.entrants)[pairing[seat]])) continue;
        players += rules.society ? static_cast<double>(rules.society.members[seat]) : 1;
      }
    }
    moves += players * rules.mean_length() * static_cast<double>(rules.episodes) *
             static_cast<double>(tournament.repetitions);
  }
  return moves;
}

}  // namespace tourney::host
