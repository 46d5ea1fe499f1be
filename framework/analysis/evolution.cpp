#include "analysis/evolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/replicator.hpp"
#include "spec/evolution_reader.hpp"
#include "spec/limits.hpp"
#include "spec/number.hpp"
#include "spec/seatings.hpp"

namespace tourney::analysis {
namespace {

using Process = spec::Evolution::Process;

void check(const spec::Tournament& tournament, const spec::Evolution& evolution) {
  constexpr std::uint64_t most_types = 1000;
  constexpr std::uint64_t most_terms = 1'000'000'000;
  const spec::Game& game = tournament.rules.game;
  if (game.seats() != 2 || !game.symmetric()) {
    throw spec::Error(fmt::format(
        "evolve needs a symmetric game of two, in which one type has one payoff against another, "
        "and {}",
        game.seats() != 2 ? fmt::format("this game has {} seats", game.seats())
                          : "this game's seats differ"));
  }
  const std::uint64_t types = tournament.entrants->size();
  if (types > most_types) {
    throw spec::Error(fmt::format("evolve takes at most {} players, not {}",
                                  spec::grouped(most_types), spec::grouped(types)));
  }
  const std::uint64_t most_members = most_terms / types / types;
  if (evolution.process == Process::moran && !evolution.graph &&
      spec::population_size(evolution) > most_members) {
    throw spec::Error(fmt::format("with {} players, evolve takes at most {} well-mixed members",
                                  types, spec::grouped(most_members)));
  }
}

/// Seated by name, as in a round robin, so that the matches are those of `run`.
spec::Pairings everyone_with_everyone(const std::vector<spec::Entrant>& entrants) {
  spec::Group members(entrants.size());
  std::iota(members.begin(), members.end(), 0);
  std::sort(members.begin(), members.end(),
            [&](std::uint32_t a, std::uint32_t b) { return entrants[a].name < entrants[b].name; });
  return spec::seatings::multisets(std::move(members), 2, true);
}

/// The first of the tournaments that have the same matches as this one.
std::size_t first_alike(const spec::Spec& spec, std::size_t index) {
  const spec::Tournament& own = spec.tournaments[index];
  const auto alike = [&](const spec::Tournament& other) {
    return other.entrants == own.entrants && other.repetitions == own.repetitions &&
           other.precision == own.precision && other.rules == own.rules;
  };
  return std::find_if(spec.tournaments.begin(), spec.tournaments.end(), alike) -
         spec.tournaments.begin();
}

constexpr std::uint32_t no_type = UINT32_MAX;

/// Fills in the names and the population, and returns each entrant's type.
std::vector<std::uint32_t> enrol(const spec::Tournament& tournament, const run::Results& results,
                                 Evolved& evolved) {
  spec::Evolution& settings = evolved.settings = tournament.evolve.value();
  std::vector<std::uint64_t> counts;
  std::vector<std::uint32_t> types;
  for (const spec::Entrant& entrant : *tournament.entrants) {
    const bool out = std::any_of(results.disqualified.begin(), results.disqualified.end(),
                                 [&](const auto& gone) { return gone.entrant == entrant.name; });
    if (!out) {
      evolved.names.push_back(entrant.name);
      counts.push_back(settings.population[types.size()]);
    }
    types.push_back(out ? no_type : static_cast<std::uint32_t>(counts.size() - 1));
  }
  settings.population = std::move(counts);
  for (std::uint32_t& type : settings.placement) type = types[type];
  const std::uint64_t size = spec::population_size(settings);
  if (size < (settings.process == Process::moran ? 2 : 1) ||
      (settings.graph && size != settings.graph->size()) ||
      (settings.mutation > 0 && evolved.names.size() < 2)) {
    throw std::runtime_error("the population cannot do without the disqualified players");
  }
  return types;
}

void read_payoffs(const spec::Tournament& played, const run::Tallies& tallies,
                  const std::vector<std::uint32_t>& types, Evolved& evolved) {
  const match::Figures figures(played.rules);
  evolved.payoffs.assign(evolved.names.size(), std::vector<match::Estimate>(evolved.names.size()));
  for (std::uint64_t number = 0; number < tallies.size(); ++number) {
    if (tallies[number].empty()) continue;
    const match::Tally tally = match::Tally::decode(tallies[number]);
    const spec::Seating seating = played.pairings[number];
    for (std::size_t seat = 0; seat < 2; ++seat) {
      const match::Seats held = seating[0] == seating[1] ? 3 : 1U << seat;
      evolved.payoffs.at(types[seating[seat]]).at(types[seating[1 - seat]]) =
          figures.estimate(tally, held, match::Measure::payoff);
    }
  }
}

}  // namespace

spec::Spec evolution_matches(spec::Spec spec) {
  std::uint64_t pairings = 0;
  for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
    spec::Tournament& tournament = spec.tournaments[index];
    if (!tournament.evolve) {
      tournament.evolve.emplace().population = spec::even_population(tournament.entrants->size());
    }
    check(tournament, tournament.evolve.value());
    pairings += tournament.entrants->size() * tournament.entrants->size();
    if (pairings > spec::limits::in_all::pairings) {
      throw spec::Error(fmt::format("evolve takes at most {} payoffs between types over a sweep",
                                    spec::grouped(spec::limits::in_all::pairings)));
    }
    tournament.rules.record = {};
    tournament.pairings = first_alike(spec, index) == index
                              ? everyone_with_everyone(*tournament.entrants)
                              : spec::Pairings();
  }
  return spec;
}

Evolved evolve(const spec::Spec& matches, const run::Results& results, std::size_t tournament,
               Simulation simulation) {
  Evolved evolved;
  const std::vector<std::uint32_t> types = enrol(matches.tournaments[tournament], results, evolved);
  const std::size_t played = first_alike(matches, tournament);
  read_payoffs(matches.tournaments[played], results.tallies[played], types, evolved);
  PayoffMatrix means;
  for (const auto& row : evolved.payoffs) {
    means.emplace_back();
    for (const match::Estimate& payoff : row) means.back().push_back(payoff.mean);
  }

  const spec::Evolution& settings = evolved.settings;
  const Selection selection(means, settings.selection);
  simulation.seed = matches.tournaments[tournament].rules.seed;
  if (settings.process == Process::replicator) {
    evolved.abundance = replicate(selection, settings);
    return evolved;
  }
  if (settings.mutation > 0) {
    evolved.abundance = simulate_mutation(selection, settings, simulation);
  } else {
    evolved.fixations = simulate_fixation(selection, settings, simulation);
  }
  if (!settings.graph) {
    evolved.rare = rare_mutation(selection, settings.update, spec::population_size(settings));
  }
  return evolved;
}

}  // namespace tourney::analysis
