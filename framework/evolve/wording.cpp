// The sentences that the terminal, the manifest and the report share.
#include "output/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "evolve/report.hpp"
#include "model/population/evolution.hpp"
#include "model/text/number.hpp"

namespace tourney::host {

std::string process_of(const Evolved& evolved) {
  constexpr std::array rules{"Moran process, birth-death", "Moran process, death-birth",
                             "Imitation by pairwise comparison", "Imitation of the best neighbour"};
  const Evolution& settings = evolved.settings;
  const bool replicator = settings.process == Evolution::Process::replicator;
  std::vector<std::string> parts{replicator ? "Replicator dynamics"
                                            : rules.at(static_cast<int>(settings.update))};
  if (settings.all_at_once) parts.emplace_back("all at once");
  if (const std::size_t populations = evolved.types->populations().size(); populations > 1) {
    parts.push_back(counted(populations, "population"));
  }
  if (!replicator) {
    parts.push_back(counted(population_size(settings), "member") +
                    (settings.network.well_mixed() ? " well mixed" : " on a graph"));
    if (settings.fitness == Evolution::Fitness::linear) parts.emplace_back("linear fitness");
  }
  if (settings.update != Evolution::Update::best_neighbour) {
    parts.push_back(fmt::format("selection {:g}", settings.selection));
  }
  if (settings.mutation > 0) parts.push_back(fmt::format("mutation {:g}", settings.mutation));
  const std::string length = settings.mutants ? counted(settings.mutants->count, "mutant")
                                              : counted(settings.generations, "generation");
  if (replicator) {
    parts.push_back(length);
  } else if (settings.timed() || settings.mutants) {
    parts.push_back(counted(settings.runs, "run") + " of " + length);
  } else {
    parts.push_back(counted(evolved.fixations.runs, "run"));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string payoff_sources(std::span<const Evolved> all) {
  std::uint64_t payoffs = 0;
  std::uint64_t sampled = 0;
  std::uint64_t repetitions = 0;
  double error = 0;
  double unmet = INFINITY;
  bool all_recorded_used = false;
  for (const Evolved& evolved : all) {
    for (const auto& row : evolved.payoffs) {
      for (const TypePayoff& payoff : row) {
        ++payoffs;
        sampled += payoff.sampled() ? 1 : 0;
        repetitions = std::max(repetitions, payoff.repetitions);
        error = std::max(error, payoff.se);
        if (payoff.se <= evolved.precision) continue;
        unmet = std::min(unmet, evolved.precision);
        all_recorded_used = all_recorded_used || payoff.repetitions >= evolved.recorded_repetitions;
      }
    }
  }
  if (sampled == 0) return "The payoffs between the types are exact.";
  std::string text = fmt::format(
      "Sampled: {} of {}, from up to {} each, with standard errors up to {:.2g}.\n"
      "Every interval and standard error includes those errors.",
      grouped(sampled), counted(payoffs, "payoff"), counted(repetitions, "repetition"), error);
  if (std::isinf(unmet)) return text;
  return text +
         fmt::format(
             "\n"
             "This strength of selection calls for standard errors below {:.2g}. For narrower "
             "intervals {}.",
             unmet,
             all_recorded_used
                 ? "record more repetitions in the run that `from` names: each of its learners is "
                   "used once"
                 : "raise evolve.max_repetitions, or tighten any precision that the spec sets");
}

}  // namespace tourney::host
