#include "evolve/abundance.hpp"

#include <algorithm>
#include <cmath>

#include "evolve/imitation.hpp"
#include "evolve/moran/moran_runs.hpp"
#include "evolve/moran/with_runner.hpp"
#include "model/population/evolution.hpp"

namespace tourney::host {
namespace {

/// The unit of a share that is summed as an integer.
constexpr double whole_share = 0x1p32;

/// What a run records. Its moments are [census][type]: members, then [type]: the share over the
/// second half of the run.
struct Censuses {
  const Types* types;
  double members;
  /// The step after which each is taken.
  std::vector<std::uint64_t> steps{};
  /// Where the first run puts its pictures, or null.
  LatticePictures* lattice = nullptr;

  template <class Population>
  void take(std::size_t census, const PopulationRun& run, const std::vector<std::uint64_t>& counts,
            const Population& population) const {
    for (std::size_t type = 0; type < counts.size(); ++type) {
      run.moments[census * counts.size() + type].add(counts[type]);
    }
    if constexpr (requires { population.types(); }) {
      if (run.number > 0 || lattice == nullptr) return;
      const std::size_t intervals = most_pictures(static_cast<std::size_t>(members)) - 1;
      const std::size_t stride = (steps.size() - 2) / intervals + 1;
      if (census % stride != 0 && census + 1 < steps.size()) return;
      const double generation = static_cast<double>(steps[census]) / members;
      lattice->pictures.push_back(take_picture(generation, population.types()));
    }
  }

  /// `sums` is [type]: its members, summed over that many `times`.
  void add_second_half(const PopulationRun& run, const std::vector<Count>& sums,
                       std::uint64_t times) const {
    for (std::size_t type = 0; type < sums.size(); ++type) {
      const double all =
          static_cast<double>(times) * static_cast<double>(types->population_of(type).members);
      run.moments[steps.size() * sums.size() + type].add(
          std::llround(static_cast<double>(sums[type]) / all * whole_share));
    }
  }
};

/// Plays a run from one change to the next, and passes over the steps that change nothing.
template <class Population>
class MutationRunner {
 public:
  MutationRunner(const Selection& selection, const Evolution& evolution, const Censuses& censuses)
      : evolution_(&evolution), censuses_(&censuses), population_(selection, evolution) {}

  void run(PopulationRun run) {
    const std::vector<std::uint64_t>& steps = censuses_->steps;
    const std::uint64_t end = steps.back();
    const std::uint64_t half = end - end / 2;
    RandomStream& random = run.random;
    population_.restart(random);
    std::vector<std::uint64_t> counts = evolution_->population;
    // [type]: its members, summed over the second half's steps. Each change corrects the sum.
    std::vector<Count> member_steps(counts.begin(), counts.end());
    for (Count& sum : member_steps) sum *= half;
    std::size_t census = 0;
    for (std::uint64_t now = 0; !run.stop;) {
      const double mutation = evolution_->mutation;
      const double chance = mutation + (1 - mutation) * population_.change_probability();
      now += steps_to_event(chance, end, random);
      for (; census < steps.size() && steps[census] < now; ++census) {
        censuses_->take(census, run, counts, population_);
      }
      if (now > end) break;
      const Replacement step = random.unit() * chance < mutation ? population_.mutate(random)
                                                                 : population_.change(random);
      ++counts[step.born];
      --counts[step.died];
      member_steps[step.born] += std::min(half, end + 1 - now);
      member_steps[step.died] -= std::min(half, end + 1 - now);
    }
    censuses_->add_second_half(run, member_steps, half);
  }

 private:
  /// The steps up to the next change, which are geometric.
  static std::uint64_t steps_to_event(double chance, std::uint64_t end, RandomStream& random) {
    const double point = random.unit();
    if (point < chance) return 1;
    const double idle = std::log(1 - point) / std::log1p(-chance);
    return 1 + static_cast<std::uint64_t>(std::min(idle, static_cast<double>(end)));
  }

  const Evolution* evolution_;
  const Censuses* censuses_;
  Population population_;
};

/// Plays a run of imitation on a graph, a generation at a time.
class ImitationRunner {
 public:
  ImitationRunner(const Selection& selection, const Evolution& evolution, const Censuses& censuses)
      : generations_(evolution.generations),
        censuses_(&censuses),
        imitators_(selection, evolution) {}

  void run(PopulationRun run) {
    imitators_.restart(run.random);
    const std::vector<std::uint64_t>& counts = imitators_.counts();
    std::vector<Count> sums(counts.size());
    censuses_->take(0, run, counts, imitators_);
    std::size_t census = 1;
    for (std::uint64_t generation = 1; generation <= generations_ && !run.stop; ++generation) {
      imitators_.play_generation(run.random);
      if (censuses_->steps[census] == generation * imitators_.types().size()) {
        censuses_->take(census++, run, counts, imitators_);
      }
      if (generation <= generations_ / 2) continue;
      for (std::size_t type = 0; type < counts.size(); ++type) sums[type] += counts[type];
    }
    censuses_->add_second_half(run, sums, generations_ - generations_ / 2);
  }

 private:
  std::uint64_t generations_;
  const Censuses* censuses_;
  Imitators imitators_;
};

}  // namespace

Abundance simulate_abundance(const Selection& selection, const Evolution& evolution,
                             const Simulation& simulation) {
  const Types& types = selection.types();
  const std::uint64_t size = population_size(evolution);
  Abundance result;
  Censuses censuses{&types, static_cast<double>(size)};
  if (simulation.pictures && evolution.network.shape == Network::Shape::lattice) {
    censuses.lattice = &result.lattice;
  }
  // Imitators are counted only between generations.
  const std::uint64_t unit = evolution.imitates_on_graph() ? size : 1;
  const std::uint64_t units = evolution.generations * (size / unit);
  const std::uint64_t intervals = std::min<std::uint64_t>(trajectory_intervals, units);
  for (std::uint64_t i = 0; i <= intervals; ++i)
    censuses.steps.push_back(units * i / intervals * unit);

  MoranRuns runs(simulation, evolution.runs, (censuses.steps.size() + 1) * types.size());
  const auto play = [&](const auto& runner) { runs.continue_to(evolution.runs, runner); };
  if (evolution.imitates_on_graph()) {
    play(ImitationRunner(selection, evolution, censuses));
  } else {
    with_runner<MutationRunner>(selection, evolution, censuses, play);
  }

  std::size_t figure = 0;
  const auto next_shares = [&](bool second_half, bool can_vary) {
    std::vector<Proportion> shares;
    for (std::size_t type = 0; type < types.size(); ++type) {
      const auto members = static_cast<double>(types.population_of(type).members);
      // The error is at least one member in one run, even if all runs agree.
      const double least_se = can_vary ? 1 / members / static_cast<double>(evolution.runs) : 0;
      shares.push_back(
          runs[figure++].estimate(evolution.runs, second_half ? whole_share : members, least_se));
    }
    return shares;
  };
  for (const std::uint64_t step : censuses.steps) {
    result.trajectory.push_back(
        {static_cast<double>(step) / censuses.members, next_shares(false, step > 0)});
  }
  result.shares = next_shares(true, true);
  return result;
}

}  // namespace tourney::host
