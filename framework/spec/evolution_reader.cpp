#include "spec/evolution_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/limits.hpp"
#include "model/number.hpp"

namespace tourney::host {
namespace {

constexpr std::uint64_t most_members = 100'000;
constexpr std::uint64_t most_generations = 1'000'000'000;

enum class Shape { well_mixed, complete, cycle, star, lattice, listed };

void join(Graph& graph, std::size_t a, std::size_t b) {
  graph[a].push_back(static_cast<std::uint32_t>(b));
  graph[b].push_back(static_cast<std::uint32_t>(a));
}

void read_edges(const Field& field, Graph& graph) {
  for (const Field& edge : field.items()) {
    const std::vector<Field> ends = edge.items();
    if (ends.size() != 2) throw edge.error("an edge is a pair of places, such as [0, 1]");
    const std::uint64_t a = ends[0].whole(0, UINT32_MAX);
    const std::uint64_t b = ends[1].whole(0, UINT32_MAX);
    if (std::max(a, b) >= graph.size()) {
      throw edge.error(fmt::format("there is no place {}: the population has {} members, from 0",
                                   std::max(a, b), graph.size()));
    }
    if (a == b) throw edge.error(fmt::format("place {} is joined to itself", a));
    join(graph, a, b);
  }
}

void build_lattice(const Field& field, Graph& graph) {
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(graph.size())));
  if (side * side != graph.size()) {
    throw field.error(fmt::format("a lattice needs a square number of members, such as {}, not {}",
                                  std::max<std::size_t>(4, side * side), graph.size()));
  }
  for (std::size_t place = 0; place < graph.size(); ++place) {
    join(graph, place, place - place % side + (place + 1) % side);
    join(graph, place, (place + side) % graph.size());
  }
}

void require_connected(const Field& field, const Graph& graph) {
  std::vector<bool> reached(graph.size());
  std::vector<std::uint32_t> waiting{0};
  while (!waiting.empty()) {
    const std::uint32_t place = waiting.back();
    waiting.pop_back();
    if (!reached[place]) waiting.insert(waiting.end(), graph[place].begin(), graph[place].end());
    reached[place] = true;
  }
  const auto lost = std::find(reached.begin(), reached.end(), false);
  if (lost == reached.end()) return;
  throw field.error(fmt::format("of the places of the {} members, {} is not connected to 0",
                                graph.size(), lost - reached.begin()));
}

/// The value of `evolve.graph`, or null for a well-mixed population. `members` is 0 for a process
/// that takes no graph.
std::shared_ptr<const Graph> read_graph(const Field& field, std::uint64_t members) {
  const auto shape = field.is_list() ? Shape::listed
                                     : static_cast<Shape>(field.choice(
                                           {"well-mixed", "complete", "cycle", "star", "lattice"}));
  if (shape == Shape::well_mixed || shape == Shape::complete) return nullptr;
  if (members == 0) throw field.error("only the Moran process runs on a graph");

  Graph graph(members);
  if (shape == Shape::listed) read_edges(field, graph);
  if (shape == Shape::lattice) build_lattice(field, graph);
  for (std::size_t place = 0; place < members; ++place) {
    if (shape == Shape::cycle) join(graph, place, (place + 1) % members);
    if (shape == Shape::star && place > 0) join(graph, 0, place);
  }
  // An edge that is listed from both of its ends is one edge.
  for (std::vector<std::uint32_t>& neighbours : graph) {
    std::sort(neighbours.begin(), neighbours.end());
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  }
  require_connected(field, graph);
  return std::make_shared<const Graph>(std::move(graph));
}

void read_population(const Field& field, const EntrantIndex& index, Evolution& evolution) {
  evolution.population.assign(index.size(), 0);
  if (field.is_list()) {
    for (const Field& name : field.items()) {
      const Group named = index.group(name);
      if (named.size() > 1) throw name.error("a place takes one player, and this names several");
      evolution.placement.push_back(named.front());
      ++evolution.population[named.front()];
    }
    return;
  }
  // Where two names cover an entrant, such as its own and its family's, the smaller group counts.
  std::vector<std::size_t> named_among(index.size(), SIZE_MAX);
  for (const auto& [name, count] : field.entries()) {
    const Group named = index.group(name);
    const std::uint64_t members = count.whole(0, limits::repetitions);
    for (const std::uint32_t entrant : named) {
      if (named_among[entrant] == named.size()) {
        throw name.error(fmt::format("{} is counted twice", (*index.entrants())[entrant].name));
      }
      if (named_among[entrant] < named.size()) continue;
      named_among[entrant] = named.size();
      evolution.population[entrant] = members;
    }
  }
}

}  // namespace

std::vector<std::uint64_t> even_population(std::size_t entrants) {
  std::vector<std::uint64_t> counts(entrants, std::max<std::uint64_t>(1, 100 / entrants));
  return counts;
}

std::uint64_t population_size(const Evolution& evolution) {
  return std::accumulate(evolution.population.begin(), evolution.population.end(),
                         std::uint64_t{0});
}

Evolution read_evolution(const Field& field, const EntrantIndex& index) {
  const Section section(field, {"process", "update", "selection", "mutation", "population", "graph",
                                "runs", "generations", "patience", "fitness", "max_repetitions"});
  Evolution evolution;
  evolution.process = static_cast<Evolution::Process>(
      section.get("process", "moran").choice({"moran", "replicator"}));
  const bool moran = evolution.process == Evolution::Process::moran;
  evolution.update = static_cast<Evolution::Update>(
      section.get("update", "birth-death").choice({"birth-death", "death-birth"}));
  if (const auto fitness = section.find("fitness")) {
    evolution.fitness = static_cast<Evolution::Fitness>(fitness->choice({"exponential", "linear"}));
  }
  evolution.selection = section.get("selection", "1").real(0, INFINITY);
  const Field mutation = section.get("mutation", "0");
  evolution.mutation = mutation.real(0, 1);
  const bool mutates = evolution.mutation > 0;
  if (mutates && !moran) throw mutation.error("only the Moran process has mutation");
  if (mutates && index.size() < 2) throw mutation.error("it takes two players or more");
  evolution.runs = section.get("runs", mutates ? "100" : "10000").whole(1, limits::repetitions);
  evolution.generations =
      section.get("generations", moran ? "1000" : "100").whole(1, most_generations);
  if (const auto given = section.find("patience")) evolution.patience = given->whole(1, INT64_MAX);
  if (const auto given = section.find("max_repetitions")) {
    evolution.max_repetitions = given->whole(2, limits::repetitions);
  }

  const auto population = section.find("population");
  evolution.population = even_population(index.size());
  if (population) read_population(*population, index, evolution);
  const std::uint64_t size = population_size(evolution);
  if (population && size < (moran ? 2 : 1)) {
    throw population->error(moran ? "it needs at least 2 members" : "it is empty");
  }
  if (population && moran && size > most_members) {
    throw population->error(fmt::format("the Moran process takes at most {} members, not {}",
                                        grouped(most_members), grouped(size)));
  }

  const Field graph = section.get("graph", "well-mixed");
  evolution.graph = read_graph(graph, moran ? size : 0);
  return evolution;
}

}  // namespace tourney::host
