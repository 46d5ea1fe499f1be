#include "spec/evolution_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tourney::host {
namespace {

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

}  // namespace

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

}  // namespace tourney::host
