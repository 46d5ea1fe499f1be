#include "spec/populations/evolution_reader.hpp"

#include <fmt/format.h>

#include <cmath>

#include "model/limits.hpp"
#include "model/text/number.hpp"
#include "spec/populations/mutants_reader.hpp"
#include "spec/populations/population_reader.hpp"

namespace tourney::host {
namespace {

using Process = Evolution::Process;
using Update = Evolution::Update;

constexpr std::uint64_t most_members = 100'000;
constexpr std::uint64_t most_imitators_on_graph = 4'000'000;
constexpr std::uint64_t most_lineages = 10'000;
constexpr std::uint64_t most_generations = 1'000'000'000;

void check_members(const Field& field, std::uint64_t members, Process process, bool on_graph) {
  if (process == Process::replicator) {
    if (members == 0) throw field.error("it is empty");
    return;
  }
  if (members < 2) throw field.error("it needs at least 2 members");
  const bool large = process == Process::imitation && on_graph;
  const std::uint64_t most = large ? most_imitators_on_graph : most_members;
  if (members <= most) return;
  throw field.error(fmt::format("{} takes at most {} members, not {}",
                                process == Process::moran ? "the Moran process"
                                : large                   ? "imitation on a graph"
                                                          : "well-mixed imitation",
                                grouped(most), grouped(members)));
}

void read_seat_populations(const Field& field, const EntrantIndex& index, const Game& game,
                           Evolution& evolution) {
  if (game.symmetric()) {
    throw field.error("a symmetric game has one population, so give one map and not a list");
  }
  if (field.node()->values.size() != game.seats()) {
    throw field.error(fmt::format("give a map for each of the game's {} seats", game.seats()));
  }
  evolution.population.assign(index.size(), 0);
  for (const Field& seat : field.items()) {
    const auto& counts = evolution.by_seat.emplace_back(read_counts(seat, index));
    std::uint64_t members = 0;
    for (std::size_t entrant = 0; entrant < counts.size(); ++entrant) {
      members += counts[entrant].value_or(0);
      evolution.population[entrant] += counts[entrant].value_or(0);
    }
    check_members(seat, members, evolution.process, false);
  }
}

void read_members(const Section& section, const EntrantIndex& index, const Game& game,
                  const InputFiles& files, Evolution& evolution) {
  evolution.population = even_population(index.size());
  const auto population = section.find("population");
  const bool by_seat = population && population->is_list() && !population->node()->values.empty() &&
                       population->node()->values.front()->kind == Node::Kind::map;
  if (by_seat) {
    read_seat_populations(*population, index, game, evolution);
  } else if (population) {
    evolution.population = read_population(*population, index, evolution.network);
  }
  const std::uint64_t members = population_size(evolution);
  const auto check = [&](bool on_graph) {
    if (population && !by_seat) check_members(*population, members, evolution.process, on_graph);
  };
  check(true);
  read_network(section, index, members, files, evolution.network);
  if (evolution.network.well_mixed()) return check(false);

  const Field graph = section.required("graph");
  if (evolution.process == Process::replicator) {
    throw graph.error("only the Moran process and imitation run on a graph");
  }
  if (game.seats() != 2 || !one_population_can_play(game) || by_seat) {
    throw graph.error("neighbours play in pairs, so a graph needs a symmetric game of two");
  }
  require_connected(graph, evolution.network, members);
}

void read_update(const Section& section, Evolution& evolution) {
  const bool imitation = evolution.process == Process::imitation;
  const Field update = section.get("update", imitation ? "pairwise" : "birth-death");
  evolution.update = static_cast<Update>(
      update.choice({"birth-death", "death-birth", "pairwise", "best-neighbour"}));
  if (imitation != (evolution.update >= Update::pairwise)) {
    throw update.error(imitation ? "imitation takes `pairwise` or `best-neighbour`"
                                 : "this rule needs `process: imitation`");
  }
  if (evolution.update == Update::best_neighbour && evolution.network.well_mixed()) {
    throw update.error("copying the best neighbour needs a `graph`");
  }
  const auto flag = [&](std::string_view key) {
    const auto given = section.find(key);
    if (!given || !given->flag()) return false;
    if (evolution.imitates_on_graph()) return true;
    throw given->error("it needs `process: imitation` and a `graph`");
  };
  evolution.all_at_once = flag("all_at_once");
  evolution.plays_itself = flag("plays_itself");
  evolution.total_payoff = flag("total_payoff");
  if (const auto fitness = section.find("fitness")) {
    evolution.fitness = static_cast<Evolution::Fitness>(fitness->choice({"exponential", "linear"}));
    if (imitation && evolution.fitness == Evolution::Fitness::linear) {
      throw fitness->error("imitation compares payoffs, and has no linear fitness");
    }
  }
}

}  // namespace

Evolution read_evolution(const Field& field, const EntrantIndex& index, const Game& game,
                         const InputFiles& files) {
  const Section section(
      field, {"process", "update", "selection", "mutation", "population", "graph", "runs",
              "generations", "patience", "fitness", "max_repetitions", "placement", "all_at_once",
              "plays_itself", "total_payoff", "mutants"});
  Evolution evolution;
  evolution.process = static_cast<Process>(
      section.get("process", "moran").choice({"moran", "replicator", "imitation"}));
  read_members(section, index, game, files, evolution);
  read_update(section, evolution);
  evolution.selection = section.get("selection", "1").real(0, INFINITY);
  const Field mutation = section.get("mutation", "0");
  evolution.mutation = mutation.real(0, 1);
  if (const auto mutants = section.find("mutants")) {
    evolution.mutants = read_mutants(*mutants, *index.entrants(), game, evolution);
  }
  if (evolution.mutation > 0 && index.size() < 2) {
    throw mutation.error("it needs two players or more, so that one can mutate into another");
  }
  const bool replicator = evolution.process == Process::replicator;
  const char* runs = evolution.mutants ? "10" : evolution.timed() && !replicator ? "100" : "10000";
  evolution.runs =
      section.get("runs", runs).whole(1, evolution.mutants ? most_lineages : limits::repetitions);
  evolution.generations =
      section.get("generations", replicator ? "100" : "1000").whole(1, most_generations);
  if (const auto given = section.find("patience")) evolution.patience = given->whole(1, INT64_MAX);
  if (const auto given = section.find("max_repetitions")) {
    evolution.max_repetitions = given->whole(2, limits::repetitions);
  }
  return evolution;
}

}  // namespace tourney::host
