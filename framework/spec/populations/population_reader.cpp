#include "spec/populations/population_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "graph/graph.hpp"
#include "model/limits.hpp"
#include "model/text/number.hpp"
#include "spec/populations/edge_list.hpp"

namespace tourney::host {
namespace {

using Shape = Network::Shape;

constexpr double most_edges = 20'000'000;

/// [entrant]: the value that a map from names gives it. Where two names cover an entrant, such as
/// its own and its family's, the smaller group counts.
template <class Read>
auto by_entrant(const Field& field, const EntrantIndex& index, std::string_view verb, Read read) {
  std::vector<std::optional<decltype(read(field))>> values(index.size());
  std::vector<std::size_t> named_among(index.size(), SIZE_MAX);
  for (const auto& [name, given] : field.entries()) {
    const Group named = index.group(name);
    const auto value = read(given);
    for (const std::uint32_t entrant : named) {
      if (named_among[entrant] == named.size()) {
        throw name.error(fmt::format("{} is {} twice", (*index.entrants())[entrant].name, verb));
      }
      if (named_among[entrant] < named.size()) continue;
      named_among[entrant] = named.size();
      values[entrant] = value;
    }
  }
  return values;
}

std::vector<GraphEdge> read_edges(const Field& field, std::uint64_t members) {
  std::vector<GraphEdge> edges;
  for (const Field& edge : field.items()) {
    const std::vector<Field> ends = edge.items();
    if (ends.size() != 2) throw edge.error("an edge is a pair of places, such as [0, 1]");
    const auto a = static_cast<std::uint32_t>(ends[0].whole(0, UINT32_MAX));
    const auto b = static_cast<std::uint32_t>(ends[1].whole(0, UINT32_MAX));
    if (std::max(a, b) >= members) {
      throw edge.error(fmt::format("there is no place {}: the population has {} members, from 0",
                                   std::max(a, b), members));
    }
    if (a == b) throw edge.error(fmt::format("place {} is joined to itself", a));
    edges.push_back({a, b});
  }
  return edges;
}

std::vector<GraphEdge> read_edge_file(const Field& field, std::uint64_t members,
                                      const InputFiles& files) {
  const auto& [path, bytes] = files.file(field);
  EdgeList list = parse_edge_list(bytes, {std::make_shared<std::string>(path), 1});
  if (list.places != members) {
    throw field.error(fmt::format("{} has {} places, and the population has {} members", path,
                                  grouped(list.places), grouped(members)));
  }
  return std::move(list.edges);
}

void read_neighbours(const Section& section, std::uint64_t members, Network& network) {
  const Field field = section.get("neighbours", "4");
  network.neighbours = static_cast<std::uint32_t>(field.whole(1, 1000));
  if (network.shape == Shape::lattice) {
    if (network.neighbours == 4 || network.neighbours == 8) return;
    throw field.error("a lattice has 4 or 8 neighbours");
  }
  if (network.shape != Shape::random && network.neighbours % 2 != 0) {
    throw field.error("in a small-world or scale-free graph it must be even");
  }
  if (network.neighbours >= members) {
    throw field.error(fmt::format("{} neighbours need more than the population's {} members",
                                  network.neighbours, members));
  }
}

void read_named_graph(const Field& field, std::uint64_t members, Network& network) {
  const Section section(
      field.is_map() ? field : Field(long_form(field.node(), "name"), field.name()),
      {"name", "neighbours", "rewiring"});
  const Field name = field.is_map() ? section.required("name").named(field.name()) : field;
  const std::size_t choice = name.choice({"complete", "well-mixed", "cycle", "star", "lattice",
                                          "small-world", "scale-free", "random"});
  network.shape = static_cast<Shape>(std::max<std::size_t>(choice, 1) - 1);
  if (network.shape == Shape::lattice || network.drawn()) {
    read_neighbours(section, members, network);
  } else if (const auto neighbours = section.find("neighbours")) {
    throw neighbours->error("only a lattice, small-world, scale-free or random graph takes it");
  }
  if (network.shape == Shape::small_world) {
    network.rewiring = section.get("rewiring", "0.1").real(0, 1);
  } else if (const auto rewiring = section.find("rewiring")) {
    throw rewiring->error("only a small-world graph takes it");
  }
  if (const std::size_t side = lattice_side(members);
      network.shape == Shape::lattice && side * side != members) {
    throw field.error(fmt::format("a lattice needs a square number of members, such as {}, not {}",
                                  std::max<std::size_t>(4, side * side), members));
  }
  if (network.drawn())
    field.check_limit(static_cast<double>(members) * network.neighbours / 2, most_edges, "edges");
}

void read_placings(const Field& field, const EntrantIndex& index, Network& network) {
  if (network.well_mixed()) throw field.error("a well-mixed population has no places; add `graph`");
  if (!network.types.empty())
    throw field.error("`population` is a list, which already says who is in each place");
  const auto read = [](const Field& value) {
    return static_cast<Network::Placing>(value.choice({"random", "block", "hubs"}));
  };
  for (const auto& placing : by_entrant(field, index, "placed", read)) {
    network.placings.push_back(placing.value_or(Network::Placing::random));
  }
}

}  // namespace

std::vector<std::optional<std::uint64_t>> read_counts(const Field& field,
                                                      const EntrantIndex& index) {
  return by_entrant(field, index, "counted",
                    [](const Field& count) { return count.whole(0, limits::repetitions); });
}

std::vector<std::uint64_t> read_population(const Field& field, const EntrantIndex& index,
                                           Network& network) {
  std::vector<std::uint64_t> members;
  if (!field.is_list()) {
    for (const auto& count : read_counts(field, index)) members.push_back(count.value_or(0));
    return members;
  }
  members.resize(index.size());
  for (const Field& name : field.items()) {
    const Group named = index.group(name);
    if (named.size() > 1)
      throw name.error(
          "each item of the list is one member, and this name stands for several players");
    network.types.push_back(named.front());
    ++members[named.front()];
  }
  return members;
}

void read_network(const Section& section, const EntrantIndex& index, std::uint64_t members,
                  const InputFiles& files, Network& network) {
  const Field field = section.get("graph", "well-mixed");
  const bool file = names_graph_file(field.node()->text);
  if (file || field.is_list()) {
    network.shape = Shape::listed;
    network.edges = file ? read_edge_file(field, members, files) : read_edges(field, members);
  } else {
    read_named_graph(field, members, network);
  }
  if (const auto placement = section.find("placement")) read_placings(*placement, index, network);
}

void require_connected(const Field& field, const Network& network, std::uint64_t members) {
  if (network.shape != Shape::listed) return;
  const std::vector<std::uint32_t> lowest = components(members, network.edges);
  const auto lost = std::find_if(lowest.begin(), lowest.end(), [](auto to) { return to != 0; });
  if (lost == lowest.end()) return;
  throw field.error(
      fmt::format("the graph must connect all {} members, and place {} is not connected to 0",
                  members, lost - lowest.begin()));
}

}  // namespace tourney::host
