#include "spec/populations/mutants_reader.hpp"

#include <fmt/format.h>
#include <tourney/abi.h>

#include "model/text/names.hpp"
#include "spec/parameter.hpp"

namespace tourney::host {
namespace {

constexpr std::uint64_t most_mutants = 1'000'000'000'000;
/// A strategy's wider limits, such as 1e18, stand for none.
constexpr double widest_default_range = 1e6;

const char* conflict(std::size_t entrants, const Game& game, const Evolution& evolution) {
  if (entrants != 1) return "they descend from one player, so `players` must hold just that one";
  if (game.seats() != 2 || !game.symmetric()) return "they need a symmetric game of two";
  if (evolution.process == Evolution::Process::replicator || !evolution.network.well_mixed()) {
    return "they need a finite population that is well mixed";
  }
  return evolution.mutation > 0 ? "they arrive one at a time, so leave out `mutation`" : nullptr;
}

std::vector<Mutants::Range> read_ranges(const Field& field, const StrategyInfo& strategy) {
  const std::vector<std::string_view> names = names_of(strategy.parameters);
  const Section section(field, names, "parameter");
  std::vector<Mutants::Range> ranges;
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    const auto given = section.find(names[index]);
    if (!given) continue;
    const ParameterInfo& parameter = strategy.parameters[index];
    if (parameter.type != TOURNEY_REAL) throw given->error("only a real number can be drawn");
    const std::vector<Field> ends = given->items();
    if (ends.size() != 2) throw given->error("give the two ends of its range, such as [0, 1]");
    const double low = ends[0].real(parameter.minimum, parameter.maximum);
    ranges.push_back({index, low, ends[1].real(low, parameter.maximum)});
  }
  return ranges;
}

std::vector<Mutants::Range> whole_ranges(const Field& field, const StrategyInfo& strategy) {
  std::vector<Mutants::Range> ranges;
  for (std::uint32_t index = 0; index < strategy.parameters.size(); ++index) {
    const ParameterInfo& parameter = strategy.parameters[index];
    if (parameter.type != TOURNEY_REAL) continue;
    if (parameter.maximum - parameter.minimum > widest_default_range) {
      throw field.error(
          fmt::format("{} has no range of its own, so give `params` the ranges to draw",
                      shown(parameter.name)));
    }
    ranges.push_back({index, parameter.minimum, parameter.maximum});
  }
  return ranges;
}

}  // namespace

Mutants read_mutants(const Field& field, const std::vector<Entrant>& entrants, const Game& game,
                     const Evolution& evolution) {
  if (const char* cause = conflict(entrants.size(), game, evolution)) throw field.error(cause);
  const Section section(field.as(long_form(field.node(), "count")), {"count", "params", "draw"});
  const StrategyInfo& strategy = *entrants.front().strategy;
  const auto params = section.find("params");
  Mutants mutants{section.get("count", "100000").whole(1, most_mutants),
                  params ? read_ranges(*params, strategy) : whole_ranges(field, strategy),
                  section.get("draw", "uniform").choice({"uniform", "u-shaped"}) == 1};
  if (mutants.ranges.empty()) {
    throw field.error(
        fmt::format("{} has no real parameter to draw", shown(entrants.front().name)));
  }
  return mutants;
}

}  // namespace tourney::host
