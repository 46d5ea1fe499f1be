#include "evolve/evolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "evolve/dynamics.hpp"
#include "model/error.hpp"
#include "model/limits.hpp"
#include "model/policy_source.hpp"
#include "model/population/evolution.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

using Process = Evolution::Process;

/// Why the populations are too small for their process, or null.
const char* shortage(const Types& types, const Evolution& evolution) {
  const bool infinite = evolution.process == Process::replicator;
  const std::size_t needed = infinite ? 1 : types.populations().size() > 1 ? 2 : types.seats();
  for (const Types::Population& population : types.populations()) {
    if (population.members < needed)
      return "evolve.population has too few members for one match of this game";
  }
  const bool can_mutate = types.size() > types.populations().size();
  return evolution.mutation > 0 && !can_mutate ? "evolve.mutation needs two types of player or "
                                                 "more, so that one can mutate into another"
                                               : nullptr;
}

/// Returns how many payoffs the tournament has between its types.
std::uint64_t check(const Tournament& tournament) {
  constexpr std::uint64_t most_types = 1000;
  constexpr std::uint64_t most_terms = 1'000'000'000;
  const Evolution& evolution = tournament.evolve.value();
  const std::uint64_t players = tournament.entrants->size();
  if (players > most_types) {
    throw SpecError(fmt::format("evolve takes at most {} players, not {}", grouped(most_types),
                                grouped(players)));
  }
  const Types types(tournament);
  if (const char* cause = shortage(types, evolution)) throw SpecError(cause);
  if (evolution.mutants && evolution.fitness == Evolution::Fitness::linear &&
      linear_fitness(tournament.rules.game.payoff_range(0).low, evolution.selection) < 0) {
    throw SpecError(
        "evolve.fitness: a mutant could earn so little that its linear fitness would be negative. "
        "Lower evolve.selection, or use `fitness: exponential`");
  }
  const std::uint64_t most_members = most_terms / players / players;
  if (evolution.process != Process::replicator && evolution.network.well_mixed() &&
      population_size(evolution) > most_members) {
    throw SpecError(fmt::format("with {} players, evolve takes at most {} well-mixed members",
                                players, grouped(most_members)));
  }
  return types.size() * types.populations().front().columns.size();
}

/// Fills in the types, their names and the settings.
void assign_types(const Tournament& tournament, const Results& results, Evolved& evolved) {
  std::vector<bool> left_out;
  for (const Entrant& entrant : *tournament.entrants) {
    left_out.push_back(std::any_of(results.disqualified.begin(), results.disqualified.end(),
                                   [&](const auto& gone) { return gone.entrant == entrant.name; }));
  }
  evolved.entrants = tournament.entrants;
  evolved.types = std::make_shared<const Types>(tournament, left_out);
  const Types& types = *evolved.types;
  const Evolution& given = tournament.evolve.value();
  Evolution& settings = evolved.settings = given;
  settings.population = types.members();
  if (shortage(types, settings) != nullptr ||
      (!given.network.well_mixed() && population_size(settings) != population_size(given))) {
    throw std::runtime_error(
        "the population cannot evolve without the disqualified players; mend them, or take them "
        "out of the spec");
  }
  for (std::size_t type = 0; type < types.size(); ++type) {
    const std::uint32_t entrant = types.entrants()[type];
    evolved.names.push_back((*tournament.entrants)[entrant].name);
    if (!given.network.placings.empty())
      settings.network.placings[type] = given.network.placings[entrant];
  }
  if (!given.network.placings.empty()) settings.network.placings.resize(types.size());
  if (given.network.well_mixed()) return;
  for (std::uint32_t& type : settings.network.types) type = types.seated({type}).front();
}

/// Weights each type's self-play, which is by entrant, by its share under rare mutation.
std::vector<StateFigures> stationary_states(const std::vector<std::vector<StatePlay>>& self_play,
                                            const Evolved& evolved, const Game& game) {
  const std::vector<Proportion>& shares = evolved.rare.stationary;
  if (shares.empty()) return {};
  std::vector<StatePlay> by_state(game.states.size());
  for (std::size_t type = 0; type < shares.size(); ++type) {
    const std::vector<StatePlay>& own = self_play[evolved.types->entrants()[type]];
    if (own.empty()) return {};
    for (std::size_t state = 0; state < own.size(); ++state) {
      by_state[state].add(own[state], shares[type].mean);
    }
  }
  std::vector<StateFigures> all;
  const auto add = [&](const std::string& name, const StatePlay& play) {
    const double rounds = play.share > 0 ? play.share : NAN;
    all.push_back({name, play.share, play.payoff / rounds,
                   game.has_cooperation() ? play.cooperation / rounds : NAN});
  };
  StatePlay whole;
  for (std::size_t state = 0; state < by_state.size(); ++state) {
    add(game.states[state].name, by_state[state]);
    whole.add(by_state[state], 1);
  }
  add("", whole);
  return all;
}

void refuse_negative_fitness(const Evolved& evolved, const PayoffMatrix& payoffs) {
  const Evolution& settings = evolved.settings;
  if (settings.fitness != Evolution::Fitness::linear) return;
  const auto worst = [](const auto& row) { return std::min_element(row.begin(), row.end()); };
  const auto row = std::min_element(payoffs.begin(), payoffs.end(),
                                    [&](auto& a, auto& b) { return *worst(a) < *worst(b); });
  const double payoff = *worst(*row);
  if (linear_fitness(payoff, settings.selection) >= 0) return;
  throw SpecError(fmt::format(
      "evolve.fitness: {} earns {:g} against {}, so its linear fitness, 1 - selection + selection "
      "x payoff, would be negative: {:g}. Lower evolve.selection from {:g} to below {:g}, or use "
      "`fitness: exponential`",
      shown(evolved.names[row - payoffs.begin()]), payoff,
      shown(evolved.opponents(row - payoffs.begin(), worst(*row) - row->begin())),
      1 + settings.selection * (payoff - 1), settings.selection, 1 / (1 - payoff)));
}

}  // namespace

bool Evolved::sampled() const {
  return std::any_of(payoffs.begin(), payoffs.end(), [](const std::vector<TypePayoff>& row) {
    return std::any_of(row.begin(), row.end(), [](const TypePayoff& one) { return one.sampled(); });
  });
}

std::string Evolved::opponents(std::size_t type, std::size_t column) const {
  Pairing pairing{types->entrants()[type]};
  for (const std::uint32_t other : types->population_of(type).columns[column]) {
    pairing.push_back(types->entrants()[other]);
  }
  return host::opponents(*entrants, pairing, 0);
}

Spec with_evolution(Spec spec) {
  std::uint64_t pairings = 0;
  for (Tournament& tournament : spec.tournaments) {
    if (!tournament.evolve) {
      tournament.evolve.emplace().population = even_population(tournament.entrants->size());
    }
    pairings += check(tournament);
    if (pairings > limits::in_all::pairings) {
      throw SpecError(
          fmt::format("evolve takes at most {} payoffs between types over a sweep; use fewer "
                      "players or fewer points",
                      grouped(limits::in_all::pairings)));
    }
  }
  return spec;
}

Evolved evolve(Pool& pool, const PayoffPlan& plan, const Results& results, std::size_t tournament,
               Simulation simulation) {
  const Tournament& own = plan.matches().tournaments[tournament];
  Evolved evolved;
  assign_types(own, results, evolved);
  if (evolved.settings.mutants) {
    evolved.residents = follow_mutants(pool, own, simulation.progress);
    return evolved;
  }
  evolved.payoffs = plan.payoffs(tournament, *evolved.types, results);
  evolved.precision = precision_for_selection(own);
  evolved.recorded_repetitions =
      recorded_repetitions(*own.entrants, own.rules.game).value_or(UINT64_MAX);
  const PayoffMatrix means = means_of(evolved.payoffs);
  refuse_negative_fitness(evolved, means);

  simulation.seed = own.rules.seed;
  simulation.pictures = true;
  run_dynamics(evolved, means, own.rules.game, std::move(simulation));
  if (!evolved.sampled()) {
    evolved.stationary_states =
        stationary_states(plan.self_play(tournament), evolved, own.rules.game);
  }
  evolved.abundance.lattice.legend = evolved.names;
  return evolved;
}

}  // namespace tourney::host
