#include "evolve/dynamics.hpp"

#include <algorithm>
#include <utility>

#include "evolve/abundance.hpp"
#include "evolve/payoff_error.hpp"
#include "evolve/replicator.hpp"
#include "model/population/evolution.hpp"

namespace tourney::host {
namespace {

/// Whether a payoff was sampled between two of the types that the process can hold.
bool process_is_sampled(const Evolved& evolved) {
  const Evolution& settings = evolved.settings;
  if (settings.mutation > 0 || !evolved.types->matrix()) return evolved.sampled();
  const std::vector<std::size_t> present = types_present(settings.population);
  return std::any_of(present.begin(), present.end(), [&](std::size_t type) {
    return std::any_of(present.begin(), present.end(), [&](std::size_t opponent) {
      return evolved.payoffs[type][opponent].sampled();
    });
  });
}

using Proportions = std::vector<Proportion*>;

void collect(std::vector<Proportion>& some, Proportions& all) {
  for (Proportion& one : some) all.push_back(&one);
}
void collect(Fixations& fixations, Proportions& all) {
  for (Fixation& type : fixations.types) all.push_back(&type.won);
}
void collect(Abundance& abundance, Proportions& all) {
  for (Census& census : abundance.trajectory) collect(census.shares, all);
  collect(abundance.shares, all);
}
void collect(RareMutation& rare, Proportions& all) {
  for (std::vector<Proportion>& row : rare.invasion) collect(row, all);
  collect(rare.stationary, all);
}

/// Runs a tournament's processes, then again on resampled payoffs to find their errors.
class Dynamics {
 public:
  Dynamics(const Evolved& evolved, const PayoffMatrix& payoffs, const Game& game,
           Simulation simulation)
      : evolved_(evolved),
        settings_(evolved.settings),
        game_(game),
        simulation_(std::move(simulation)),
        selection_(payoffs, settings_, evolved.types),
        size_(population_size(settings_)),
        sampled_(process_is_sampled(evolved)) {}

  [[nodiscard]] Abundance replicator() const {
    Abundance result = replicate(selection_, settings_);
    if (!sampled_) return result;
    const double span = settings_.selection * static_cast<double>(settings_.generations);
    add_payoff_error(
        result, selection_.types().size() <= 8 && span <= 1000 ? many_resamples : few_resamples,
        [&](const Selection& drawn, std::uint64_t) { return replicate(drawn, settings_); });
    return result;
  }

  [[nodiscard]] Abundance abundance() const {
    Abundance result = simulate_abundance(selection_, settings_, simulation_);
    if (!sampled_ || settings_.runs == 1) return result;
    const Evolution shorter = resample_settings(settings_.runs);
    add_payoff_error(result, few_resamples, [&](const Selection& drawn, std::uint64_t seed) {
      return simulate_abundance(drawn, shorter, {.seed = seed});
    });
    return result;
  }

  [[nodiscard]] Fixations fixation() const {
    Fixations result = simulate_fixation(selection_, settings_, simulation_);
    if (sampled_ && result.runs > 1) {
      if (result.types.front().exact) {
        add_error_by_formula(result);
      } else {
        add_error_by_runs(result);
      }
    }
    for (Fixation& type : result.types) {
      if (sampled_) type.exact.reset();
      if (type.won.se) type.won.high = std::min(1.0, type.won.high + type.undecided);
    }
    return result;
  }

  [[nodiscard]] RareMutation rare() const {
    constexpr double most_terms = 1e9;
    constexpr std::size_t most_states = 1000;
    if (rare_terms() > most_terms || monomorphic_states(*evolved_.types) > most_states) return {};
    const auto solve = [&](const Selection& selection, std::uint64_t /*seed*/) {
      return rare_mutation(selection, settings_.update, size_);
    };
    RareMutation result = solve(selection_, 0);
    if (!evolved_.sampled()) return result;
    add_payoff_error(result, rare_terms() <= 20'000 ? many_resamples : few_resamples, solve);
    if (!evolved_.types->matrix()) return result;
    // Between two types with exact payoffs, the resamples differ only by rounding.
    const TypePayoffs& payoffs = evolved_.payoffs;
    for (std::size_t a = 0; a < payoffs.size(); ++a) {
      for (std::size_t b = 0; b < payoffs.size(); ++b) {
        if (payoffs[a][a].sampled() || payoffs[a][b].sampled() || payoffs[b][b].sampled()) continue;
        result.invasion[a][b] = {result.invasion[a][b].mean};
      }
    }
    return result;
  }

 private:
  /// About the terms that `rare_mutation` adds up.
  [[nodiscard]] double rare_terms() const {
    const Types& types = *evolved_.types;
    const bool groups = types.populations().size() == 1 && !types.matrix();
    return static_cast<double>(monomorphic_states(types) * types.size() * size_) *
           static_cast<double>(groups ? types.populations().front().columns.size() : 1);
  }

  template <class Result, class Redo>
  void add_payoff_error(Result& result, std::size_t resamples, const Redo& recompute) const {
    Proportions figures;
    collect(result, figures);
    bootstrap_errors(figures, resamples, simulation_, [&](std::uint64_t seed) {
      const PayoffMatrix drawn = resample_payoffs(evolved_.payoffs, *evolved_.types, game_, seed);
      auto again = recompute(Selection(drawn, settings_, evolved_.types), seed);
      Proportions listed;
      collect(again, listed);
      std::vector<Proportion> values;
      values.reserve(listed.size());
      for (const Proportion* figure : listed) values.push_back(*figure);
      return values;
    });
  }

  /// Settings with fewer runs, so that all resamples together take about five times `runs`.
  [[nodiscard]] Evolution resample_settings(std::uint64_t runs) const {
    Evolution shorter = settings_;
    shorter.runs = std::max(runs / 8, std::min<std::uint64_t>(runs, 8));
    return shorter;
  }

  void add_error_by_formula(Fixations& result) const {
    const std::vector<std::size_t> present = types_present(settings_.population);
    if (present.size() < 2) return;
    add_payoff_error(result, many_resamples, [&](const Selection& drawn, std::uint64_t /*seed*/) {
      std::vector<Proportion> chances(drawn.types().size());
      for (const std::size_t side : {0, 1}) {
        const std::size_t type = present[side];
        chances[type] = {fixation_by_count(drawn, settings_.update, size_, type,
                                           present[1 - side])[settings_.population[type]]};
      }
      return chances;
    });
  }

  void add_error_by_runs(Fixations& result) const {
    Evolution shorter = resample_settings(result.runs);
    // If some runs were given up, every resample would stall too, so it gives up sooner.
    if (result.given_up > 0) shorter.patience = (result.patience + 7) / 8;
    add_payoff_error(result, few_resamples, [&](const Selection& drawn, std::uint64_t seed) {
      Fixations again = simulate_fixation(drawn, shorter, {.seed = seed});
      for (std::size_t type = 0; type < again.types.size(); ++type) {
        // A run that was given up counts as won or lost, whichever widens the interval more.
        Fixation& one = again.types[type];
        if (one.won.mean + one.undecided / 2 > result.types[type].won.mean) {
          one.won.mean += one.undecided;
        }
      }
      return again;
    });
  }

  const Evolved& evolved_;
  const Evolution& settings_;
  const Game& game_;
  Simulation simulation_;
  Selection selection_;
  std::uint64_t size_;
  bool sampled_;
};

}  // namespace

void run_dynamics(Evolved& evolved, const PayoffMatrix& means, const Game& game,
                  Simulation simulation) {
  const Dynamics dynamics(evolved, means, game, std::move(simulation));
  const Evolution& settings = evolved.settings;
  if (settings.process == Evolution::Process::replicator) {
    evolved.abundance = dynamics.replicator();
    return;
  }
  if (settings.timed()) {
    evolved.abundance = dynamics.abundance();
  } else {
    evolved.fixations = dynamics.fixation();
  }
  if (settings.network.well_mixed()) evolved.rare = dynamics.rare();
}

}  // namespace tourney::host
