#include "evolve/moran/moran.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "evolve/moran/invasion.hpp"
#include "evolve/moran/moran_runs.hpp"
#include "evolve/moran/with_runner.hpp"
#include "model/population/evolution.hpp"

namespace tourney::host {
namespace {

/// Plays one run without mutation. Its moments are [type]: wins, then [type]: runs given up with
/// the type alive, then all runs given up.
template <class Population>
class FixationRunner {
 public:
  FixationRunner(const Selection& selection, const Evolution& evolution, std::uint64_t patience)
      : selection_(&selection),
        evolution_(&evolution),
        size_(population_size(evolution)),
        types_at_start_(types_present(evolution.population).size()),
        patience_(patience),
        population_(selection, evolution) {}

  void run(PopulationRun run) {
    // Two types can coexist for an astronomical time, so the closed form finishes such a run.
    constexpr std::uint64_t changes_before_formula = 200;
    const std::size_t populations = selection_->types().populations().size();
    const bool has_formula = populations == 1 && evolution_->network.well_mixed();
    population_.restart(run.random);
    counts_ = evolution_->population;
    std::size_t alive = types_at_start_;
    for (std::uint64_t changes = 0; alive > populations && !run.stop; ++changes) {
      if (alive == 2 && has_formula && changes >= std::min(patience_, changes_before_formula)) {
        return run.moments[draw_winner(run.random)].add(1);
      }
      if (changes == patience_) {
        add_survivors(run, counts_.size());
        return run.moments.back().add(1);
      }
      const Replacement step = population_.change(run.random);
      ++counts_[step.born];
      alive -= --counts_[step.died] == 0 ? 1 : 0;
    }
    add_survivors(run, 0);
  }

 private:
  void add_survivors(const PopulationRun& run, std::size_t first_figure) const {
    for (std::size_t type = 0; type < counts_.size(); ++type) {
      if (counts_[type] > 0) run.moments[first_figure + type].add(1);
    }
  }

  /// Picks the winner of the last two types. The process is Markov, so this is exact.
  std::size_t draw_winner(RandomStream& random) {
    constexpr std::size_t most_kept = 4'000'000;
    if (chances_.size() * size_ > most_kept) chances_.clear();
    const std::vector<std::size_t> pair = types_present(counts_);
    std::vector<double>& chances = chances_[pair];
    if (chances.empty()) {
      chances = fixation_by_count(*selection_, evolution_->update, size_, pair[0], pair[1]);
    }
    return random.unit() < chances[counts_[pair[0]]] ? pair[0] : pair[1];
  }

  const Selection* selection_;
  const Evolution* evolution_;
  std::uint64_t size_;
  std::size_t types_at_start_;
  std::uint64_t patience_;
  Population population_;
  std::vector<std::uint64_t> counts_;
  std::map<std::vector<std::size_t>, std::vector<double>> chances_;
};

/// The standard error of Agresti and Coull, where wins or losses are too few for the usual one.
double rare_outcome_se(const Moments& wins, std::uint64_t runs) {
  const auto won = static_cast<double>(wins.sum);
  const auto count = static_cast<double>(runs);
  if (std::min(won, count - won) >= 10) return 0;
  const double share = (won + 2) / (count + 4);
  return std::sqrt(share * (1 - share) / (count + 4));
}

}  // namespace

std::vector<std::size_t> types_present(const std::vector<std::uint64_t>& counts) {
  std::vector<std::size_t> types;
  for (std::size_t type = 0; type < counts.size(); ++type) {
    if (counts[type] > 0) types.push_back(type);
  }
  return types;
}

Fixations simulate_fixation(const Selection& selection, const Evolution& evolution,
                            const Simulation& simulation) {
  constexpr std::uint64_t most_given_up = 8;
  const std::uint64_t size = population_size(evolution);
  const std::size_t types = selection.types().size();
  Fixations result;
  // Neutral drift takes fewer than size^2 changes.
  result.patience = evolution.patience > 0 ? evolution.patience
                                           : std::max<std::uint64_t>(10'000'000, 100 * size * size);
  MoranRuns runs(simulation, evolution.runs, 2 * types + 1);
  with_runner<FixationRunner>(selection, evolution, result.patience, [&](const auto& runner) {
    // Runs go in batches of fixed sizes, so that the stopping point is the same for any threads.
    for (std::uint64_t end = most_given_up;
         runs.done() < evolution.runs && result.given_up < most_given_up; end *= 4) {
      runs.continue_to(std::min(end, evolution.runs), runner);
      result.given_up = static_cast<std::uint64_t>(runs[2 * types].sum);
    }
  });
  result.runs = runs.done();

  const std::vector<std::size_t> present = types_present(evolution.population);
  const bool has_formula = evolution.network.well_mixed() && present.size() <= 2 &&
                           selection.types().populations().size() == 1;
  for (std::size_t type = 0; type < types; ++type) {
    const std::uint64_t members = evolution.population[type];
    const bool can_vary = members > 0 && members < selection.types().population_of(type).members;
    const double least_se = can_vary ? rare_outcome_se(runs[type], result.runs) : 0;
    const Proportion won = runs[type].estimate(result.runs, 1, least_se);
    const double undecided = runs[types + type].estimate(result.runs, 1, 0).mean;
    result.types.push_back({won, undecided, std::nullopt, undecided <= won.se.value_or(0)});
    if (!has_formula) continue;
    const std::size_t rival = type == present.front() ? present.back() : present.front();
    result.types.back().exact =
        fixation_by_count(selection, evolution.update, size, type, rival)[members];
  }
  return result;
}

}  // namespace tourney::host
