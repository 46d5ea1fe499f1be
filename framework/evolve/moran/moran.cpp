#include "evolve/moran/moran.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>

#include "evolve/moran/invasion.hpp"
#include "evolve/moran/moran_runs.hpp"
#include "evolve/moran/on_graph.hpp"
#include "evolve/moran/well_mixed.hpp"
#include "spec/evolution_reader.hpp"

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
        first_types_(types_present(evolution.population)),
        patience_(patience),
        population_(selection, evolution) {}

  void run(RandomStream random, std::vector<Moments>& moments, const std::atomic<bool>& stop) {
    // Two types can coexist for an astronomical time, so the closed form finishes such a run.
    constexpr std::uint64_t changes_before_formula = 200;
    population_.restart(random);
    counts_ = evolution_->population;
    std::size_t alive = first_types_.size();
    std::size_t winner = first_types_.front();
    for (std::uint64_t changes = 0; alive > 1 && !stop; ++changes) {
      if (alive == 2 && !evolution_->graph &&
          changes >= std::min(patience_, changes_before_formula)) {
        winner = draw_winner(random);
        break;
      }
      if (changes == patience_) {
        for (const std::size_t type : types_present(counts_)) moments[counts_.size() + type].add(1);
        moments.back().add(1);
        return;
      }
      const Replacement step = population_.change(random);
      ++counts_[step.born];
      alive -= --counts_[step.died] == 0 ? 1 : 0;
      winner = step.born;
    }
    moments[winner].add(1);
  }

 private:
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
  std::vector<std::size_t> first_types_;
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

/// The unit of a share that is summed as an integer.
constexpr double whole_share = 0x1p32;

/// Plays one run with mutation. Its moments are [census][type]: members, then [type]: the share
/// over the second half of the run.
template <class Population>
class MutationRunner {
 public:
  MutationRunner(const Selection& selection, const Evolution& evolution,
                 const std::vector<std::uint64_t>& censuses)
      : evolution_(&evolution), censuses_(&censuses), population_(selection, evolution) {}

  void run(RandomStream random, std::vector<Moments>& moments, const std::atomic<bool>& stop) {
    const std::uint64_t end = censuses_->back();
    const std::uint64_t half = end - end / 2;
    population_.restart(random);
    std::vector<std::uint64_t> counts = evolution_->population;
    // [type]: its members, summed over the second half's steps. Each change corrects the sum.
    std::vector<Count> member_steps(counts.begin(), counts.end());
    for (Count& steps : member_steps) steps *= half;
    auto figure = moments.begin();
    auto census = censuses_->begin();
    for (std::uint64_t now = 0; !stop;) {
      const double mutation = evolution_->mutation;
      const double chance = mutation + (1 - mutation) * population_.change_probability();
      now += steps_to_event(chance, end, random);
      for (; census != censuses_->end() && *census < now; ++census) {
        for (const std::uint64_t count : counts) (figure++)->add(count);
      }
      if (now > end) break;
      const Replacement step = random.unit() * chance < mutation ? population_.mutate(random)
                                                                 : population_.change(random);
      ++counts[step.born];
      --counts[step.died];
      member_steps[step.born] += std::min(half, end + 1 - now);
      member_steps[step.died] -= std::min(half, end + 1 - now);
    }
    const double all =
        static_cast<double>(half) * static_cast<double>(population_size(*evolution_));
    for (const Count steps : member_steps) {
      (figure++)->add(std::llround(static_cast<double>(steps) / all * whole_share));
    }
  }

 private:
  /// The steps up to the next change, which are geometric. The idle ones are not simulated.
  static std::uint64_t steps_to_event(double chance, std::uint64_t end, RandomStream& random) {
    const double point = random.unit();
    if (point < chance) return 1;
    const double idle = std::log(1 - point) / std::log1p(-chance);
    return 1 + static_cast<std::uint64_t>(std::min(idle, static_cast<double>(end)));
  }

  const Evolution* evolution_;
  const std::vector<std::uint64_t>* censuses_;
  Population population_;
};

template <template <class> class Runner, class Extra, class Use>
void with_runner(const Selection& selection, const Evolution& evolution, const Extra& extra,
                 Use use) {
  if (evolution.graph && selection.needs_wide_double()) {
    use(Runner<OnGraph<WideDouble>>(selection, evolution, extra));
  } else if (evolution.graph) {
    use(Runner<OnGraph<double>>(selection, evolution, extra));
  } else if (selection.needs_wide_double()) {
    use(Runner<WellMixed<WideDouble>>(selection, evolution, extra));
  } else {
    use(Runner<WellMixed<double>>(selection, evolution, extra));
  }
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
  const std::size_t types = selection.types();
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
  for (std::size_t type = 0; type < types; ++type) {
    const bool can_vary = present.size() > 1 && evolution.population[type] > 0;
    const double least_se = can_vary ? rare_outcome_se(runs[type], result.runs) : 0;
    const Proportion won = runs[type].estimate(result.runs, 1, least_se);
    const double undecided = runs[types + type].estimate(result.runs, 1, 0).mean;
    result.types.push_back({won, undecided, std::nullopt, undecided <= won.se.value_or(0)});
    if (evolution.graph || present.size() > 2) continue;
    const std::size_t rival = type == present.front() ? present.back() : present.front();
    result.types.back().exact = fixation_by_count(selection, evolution.update, size, type,
                                                  rival)[evolution.population[type]];
  }
  return result;
}

Abundance simulate_mutation(const Selection& selection, const Evolution& evolution,
                            const Simulation& simulation) {
  const auto size = static_cast<double>(population_size(evolution));
  const std::uint64_t steps = evolution.generations * population_size(evolution);
  const std::uint64_t intervals = std::min<std::uint64_t>(trajectory_intervals, steps);
  std::vector<std::uint64_t> censuses;
  for (std::uint64_t i = 0; i <= intervals; ++i) censuses.push_back(steps * i / intervals);

  MoranRuns runs(simulation, evolution.runs, (censuses.size() + 1) * selection.types());
  with_runner<MutationRunner>(selection, evolution, censuses, [&](const auto& runner) {
    runs.continue_to(evolution.runs, runner);
  });

  std::size_t figure = 0;
  const auto next_shares = [&](double unit, bool can_vary) {
    // The error is at least one member in one run, even if all runs agree.
    const double least_se = can_vary ? 1 / size / static_cast<double>(evolution.runs) : 0;
    std::vector<Proportion> shares(selection.types());
    for (Proportion& share : shares)
      share = runs[figure++].estimate(evolution.runs, unit, least_se);
    return shares;
  };
  Abundance result;
  for (const std::uint64_t step : censuses) {
    result.trajectory.push_back({static_cast<double>(step) / size, next_shares(size, step > 0)});
  }
  result.shares = next_shares(whole_share, true);
  return result;
}

}  // namespace tourney::host
