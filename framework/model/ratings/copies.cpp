#include "model/ratings/copies.hpp"

#include <map>
#include <string_view>
#include <tuple>

namespace tourney::host {
namespace {

/// All that decides how an entrant plays, as a value that can be sorted.
auto identity_of(const Entrant& entrant) {
  std::vector<std::tuple<std::int64_t, double, std::string_view>> parameters;
  parameters.reserve(entrant.parameters.size());
  for (const Value& value : entrant.parameters) {
    parameters.emplace_back(value.integer, value.real, value.text);
  }
  return std::tuple(entrant.strategy.get(), std::move(parameters), entrant.noise.execution,
                    entrant.noise.perception, entrant.learning, entrant.from.get(),
                    entrant.rotation.get());
}

}  // namespace

std::vector<std::uint32_t> first_copies(const std::vector<Entrant>& entrants) {
  std::map<decltype(identity_of(entrants.front())), std::uint32_t> first;
  std::vector<std::uint32_t> copies;
  copies.reserve(entrants.size());
  for (const Entrant& entrant : entrants) {
    const auto number = static_cast<std::uint32_t>(copies.size());
    copies.push_back(first.try_emplace(identity_of(entrant), number).first->second);
  }
  return copies;
}

}  // namespace tourney::host
