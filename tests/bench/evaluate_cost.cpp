// Prints the seconds that a call of `evaluate` takes on warm workers. Each call has a new entrant,
// which plays one round against every entrant of the spec, so that nearly all is overhead.
// Usage: evaluate_cost SPEC
#include <fmt/format.h>

#include <algorithm>

#include "run/evaluate.hpp"

using namespace tourney::host;

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  Session session(argv[1], {"rounds=1", "repetitions=1"});
  Tournament tournament = session.spec().tournaments.at(0);
  const std::vector<Entrant> field = *tournament.entrants;
  const std::uint32_t candidate = field.size();
  tournament.pairings = {field.size(), [=](std::uint32_t i) { return Pairing{candidate, i}; }};

  std::vector<double> seconds(501);
  for (std::size_t call = 0; call < seconds.size(); ++call) {
    auto entrants = std::make_shared<std::vector<Entrant>>(field);
    entrants->emplace_back(field[0]).name = fmt::format("candidate-{}", call);
    tournament.entrants = entrants;
    const Stopwatch clock;
    if (evaluate(session, tournament).tallies.at(0)[0].empty()) return 1;
    seconds[call] = clock.seconds();
  }
  std::sort(seconds.begin(), seconds.end());
  fmt::print("{}\n", seconds[seconds.size() / 2]);
}
