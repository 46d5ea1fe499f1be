#include "solver/match_chain.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <numeric>

namespace tourney::host {
namespace {

/// Numbers the strongly connected components, so that no step leads to a higher number.
std::vector<int> components_of(const MatchChain& match) {
  std::vector<std::pair<std::size_t, std::size_t>> links;
  for (std::size_t from = 0; from < match.size(); ++from) {
    for (const Step& step : match[from]) links.emplace_back(from, step.to);
  }
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, links.begin(),
                                                   links.end(), match.size());
  std::vector<int> components(match.size());
  boost::strong_components(graph, boost::make_iterator_property_map(
                                      components.begin(), get(boost::vertex_index, graph)));
  return components;
}

}  // namespace

// Removing a component that nothing remaining leads to adds no links. Within a component, an
// approximate minimum degree order adds few.
std::vector<std::uint32_t> removal_order(const MatchChain& match) {
  const auto size = static_cast<int>(match.size());
  std::vector<std::uint32_t> order(size);
  std::iota(order.rbegin(), order.rend(), 0);
  if (size <= 128) return order;

  const std::vector<int> components = components_of(match);
  std::vector<Eigen::Triplet<float>> links;
  for (int from = 0; from < size; ++from) {
    links.emplace_back(from, from, 1);
    for (const Step& step : match[from]) {
      if (components[step.to] == components[from]) links.emplace_back(from, step.to, 1);
    }
  }
  Eigen::SparseMatrix<float> pattern(size, size);
  pattern.setFromTriplets(links.begin(), links.end());
  Eigen::AMDOrdering<int>::PermutationType permutation;
  Eigen::AMDOrdering<int>()(pattern, permutation);
  std::copy_n(permutation.indices().data(), size, order.begin());
  std::stable_sort(order.begin(), order.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return components[a] > components[b]; });
  return order;
}

}  // namespace tourney::host
