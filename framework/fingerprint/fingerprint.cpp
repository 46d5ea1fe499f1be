#include "fingerprint/fingerprint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string_view>

#include "model/error.hpp"
#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "plugin/plugins.hpp"
#include "run/evaluate.hpp"

namespace tourney::host {
namespace {

void check_game(const Game& game) {
  const auto two = [](const std::vector<std::string>& actions) { return actions.size() == 2; };
  if (game.seats() != 2 || !std::all_of(game.actions.begin(), game.actions.end(), two)) {
    throw SpecError("a fingerprint needs a game of two players with two actions each");
  }
  if (!game.signals.empty()) {
    throw SpecError(
        "a fingerprint's opponents react to the player's moves, and this game shows only a signal");
  }
}

bool is_called(const Entrant& entrant, const std::string& plain_name) {
  return normalised(entrant.name) == plain_name ||
         (!entrant.family.empty() && normalised(entrant.family) == plain_name);
}

void check_name(const Spec& spec, const std::string& name) {
  const std::string plain = normalised(name);
  for (const Tournament& tournament : spec.tournaments) {
    for (const Entrant& entrant : *tournament.entrants) {
      if (is_called(entrant, plain)) return;
    }
  }
  std::vector<std::string_view> known;
  for (const Entrant& entrant : *spec.tournaments.front().entrants)
    known.emplace_back(entrant.name);
  throw SpecError(fmt::format("the spec has no player {}{}", shown(name), suggestion(name, known)));
}

/// The bundled `memory-one`, and no plugin of the user's with that id.
std::shared_ptr<const StrategyInfo> probe_strategy(const Catalogue& catalogue) {
  const auto found = std::find_if(catalogue.begin(), catalogue.end(), [](const auto& strategy) {
    return strategy->id == "memory-one" && is_bundled(strategy->plugin.native());
  });
  if (found == catalogue.end())
    throw SpecError(
        "a fingerprint's opponents are the bundled `memory-one`, which this installation lacks");
  return *found;
}

/// A probe for each point, and then a place for the player.
std::shared_ptr<std::vector<Entrant>> probes_of(const Catalogue& catalogue, ProbeGrid grid) {
  const std::shared_ptr<const StrategyInfo> strategy = probe_strategy(catalogue);
  auto probes = std::make_shared<std::vector<Entrant>>(grid.points() + 1);
  for (std::uint32_t point = 0; point < grid.points(); ++point) {
    const Value after_c{0, 1 - grid.y(point), ""};
    const Value after_d{0, grid.x(point), ""};
    Entrant& probe = (*probes)[point];
    probe.name = fmt::format("probe[x={},y={}]", grid.x(point), grid.y(point));
    probe.strategy = strategy;
    // The first round, and after CC, CD, DC and DD.
    probe.parameters = {after_c, after_c, after_d, after_c, after_d};
  }
  return probes;
}

void add_play(Results& all, const Results& more) {
  all.disqualified.insert(all.disqualified.end(), more.disqualified.begin(),
                          more.disqualified.end());
  all.irreproducible.insert(more.irreproducible.begin(), more.irreproducible.end());
  all.warnings.insert(all.warnings.end(), more.warnings.begin(), more.warnings.end());
  all.slow.add(more.slow);
  all.rounds_played += more.rounds_played;
  all.rounds_simulated += more.rounds_simulated;
  all.seconds += more.seconds;
  all.jobs = more.jobs;
}

}  // namespace

std::vector<Fingerprint> plan_fingerprints(const Spec& spec, const std::vector<std::string>& names,
                                           ProbeGrid grid) {
  std::vector<std::string> wanted;
  for (const std::string& name : names) {
    check_name(spec, name);
    wanted.push_back(normalised(name));
  }
  std::vector<Fingerprint> planned;
  for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
    check_game(spec.tournaments[index].rules.game);
    const std::vector<Entrant>& entrants = *spec.tournaments[index].entrants;
    for (std::uint32_t entrant = 0; entrant < entrants.size(); ++entrant) {
      const auto names_it = [&](const std::string& name) {
        return is_called(entrants[entrant], name);
      };
      if (wanted.empty() || std::any_of(wanted.begin(), wanted.end(), names_it)) {
        planned.push_back({index, entrant});
      }
    }
  }
  if (const std::size_t points = planned.size() * grid.points();
      points > limits::in_all::recorded_points) {
    throw SpecError(
        fmt::format("these fingerprints have {} points, and the limit is {}; name fewer players, "
                    "or raise --step",
                    grouped(points), grouped(limits::in_all::recorded_points)));
  }
  return planned;
}

Results play_fingerprints(Session& session, ProbeGrid grid, std::vector<Fingerprint>& fingerprints,
                          const std::function<void(double)>& progress) {
  const Spec& spec = session.spec();
  const auto entrants = probes_of(session.catalogue(), grid);
  const std::uint32_t points = grid.points();
  Results all;
  const auto is_out = [&](const Fingerprint& fingerprint) {
    const Entrant& player =
        (*spec.tournaments[fingerprint.tournament].entrants)[fingerprint.entrant];
    return std::any_of(all.disqualified.begin(), all.disqualified.end(),
                       [&](const Disqualification& fault) { return fault.entrant == player.name; });
  };
  double done = 0;
  for (Fingerprint& fingerprint : fingerprints) {
    progress(done++);
    if (is_out(fingerprint)) continue;
    Tournament tournament = spec.tournaments[fingerprint.tournament];
    entrants->back() = (*tournament.entrants)[fingerprint.entrant];
    tournament.entrants = entrants;
    tournament.pairings = {points, [points](std::uint64_t point) {
                             return Pairing{points, static_cast<std::uint32_t>(point)};
                           }};
    tournament.rules.record = {};
    tournament.rules.several_seat_orders = false;
    const Results results = evaluate(session, tournament);
    add_play(all, results);
    if (!results.disqualified.empty()) continue;
    const Figures figures(tournament.rules);
    for (std::uint32_t point = 0; point < points; ++point) {
      fingerprint.payoffs.push_back(
          figures.estimate(Tally::decode(results.tallies[0][point]), 1, Measure::payoff));
    }
  }
  std::erase_if(fingerprints,
                [&](const Fingerprint& one) { return one.payoffs.empty() || is_out(one); });
  return all;
}

}  // namespace tourney::host
