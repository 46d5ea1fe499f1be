#include "standings/tables/stable_share.hpp"

#include <fmt/format.h>

#include <cmath>

#include "model/text/number.hpp"
#include "output/wording.hpp"
#include "tally/figures.hpp"

namespace tourney::host {

void print_stable(std::FILE* out, const Spec& spec, const Results& results) {
  struct Stops {
    std::uint64_t pairings = 0;
    double played = 0;
    double stable = 0;
    double rounds = 0;
  };
  Stops changed;
  Stops unchanged;
  for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
    const Rules& rules = spec.tournaments[index].rules;
    if (rules.until_stable == 0) continue;
    const double step = rules.episodes > 1 ? static_cast<double>(rules.rounds) : 1;
    const double earliest = std::ceil(static_cast<double>(rules.until_stable) / step) * step;
    const Figures figures(rules);
    const Tallies& tallies = results.tallies[index];
    for (std::size_t pairing = 0; pairing < tallies.size(); ++pairing) {
      if (tallies[pairing].empty()) continue;
      const Tally tally = Tally::decode(tallies[pairing]);
      const auto played = static_cast<double>(figures.repetitions(tally));
      const double stable = std::round(figures.stable(tally) * played);
      const auto rounds = static_cast<double>(figures.rounds(tally));
      Stops& sum = stable == played && rounds == played * earliest ? unchanged : changed;
      sum = {sum.pairings + 1, sum.played + played, sum.stable + stable, sum.rounds + rounds};
    }
  }
  const auto [pairings, played, stable, rounds] = changed.pairings > 0 ? changed : unchanged;
  if (pairings == 0) return;
  fmt::print(out, "\n{} of {} became stable{}. They lasted {} on average.\n", grouped(stable),
             counted(static_cast<std::uint64_t>(played), "repetition"),
             stable < played ? ", and the rest reached their cap" : "",
             counted(static_cast<std::uint64_t>(std::round(rounds / played)), "round"));
  if (changed.pairings == 0 || unchanged.pairings == 0) return;
  fmt::print(out, "That leaves out {} in which no policy ever changed.\n",
             counted(unchanged.pairings, "pairing"));
}

}  // namespace tourney::host
