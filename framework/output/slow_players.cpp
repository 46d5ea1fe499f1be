#include "output/slow_players.hpp"

#include <fmt/format.h>

#include "model/slow_settings.hpp"
#include "model/text/number.hpp"
#include "output/wording.hpp"

namespace tourney::host {

std::string slow_summary(const Results& results) {
  if (results.slow.empty()) return {};
  SlowCounts all;
  for (const auto& [entrant, counts] : results.slow) {
    all = {all.moves + counts.moves, all.missed + counts.missed, all.calls + counts.calls};
  }
  return fmt::format("Slow players made {} in {}, and missed {}. The moves are kept in {}.",
                     counted(all.moves - all.missed, "move"), counted(all.calls, "call"),
                     all.missed > 0 ? grouped(static_cast<double>(all.missed)) : "none",
                     kept_moves_file);
}

std::vector<std::string> missed_move_warnings(const Results& results) {
  std::vector<std::string> warnings;
  for (const auto& [entrant, counts] : results.slow) {
    if (counts.missed == 0) continue;
    warnings.push_back(fmt::format(
        "{} missed {} of its {}, and the rule of slow.missed played for it. The lines of {} that "
        "begin with `missed` say why.",
        entrant, grouped(static_cast<double>(counts.missed)), counted(counts.moves, "move"),
        kept_moves_file));
  }
  return warnings;
}

}  // namespace tourney::host
