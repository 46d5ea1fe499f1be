// The process of Imhof and Nowak (2010): each mutant dies out or takes over before the next comes.
#include "evolve/mutants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "evolve/moran/invasion.hpp"
#include "model/error.hpp"
#include "model/population/evolution.hpp"
#include "model/population/random_stream.hpp"
#include "model/text/names.hpp"
#include "solver/machine_maker.hpp"
#include "solver/markov/intractable.hpp"
#include "solver/match_means.hpp"
#include "worker/task.hpp"

namespace tourney::host {

void serialize(auto& archive, Mutants::Range& range) {
  archive(range.parameter, range.low, range.high);
}

namespace {

using Means = std::vector<double>;

/// The mutants that have arrived at the end of each period.
std::vector<std::uint64_t> period_ends(std::uint64_t mutants) {
  const std::uint64_t periods = std::min<std::uint64_t>(trajectory_intervals, mutants);
  std::vector<std::uint64_t> ends;
  for (std::uint64_t i = 1; i <= periods; ++i) ends.push_back(mutants * i / periods);
  return ends;
}

/// One run. It sends the means of each period.
struct LineageTask {
  static constexpr const char* name = "lineage";
  using Reply = Means;

  Rules rules;
  TaskEntrant entrant;
  Mutants mutants;
  Evolution evolution;
  std::uint64_t run = 0;

  void serialize(auto& archive) {
    archive(rules, entrant, run, mutants.count, mutants.ranges, mutants.u_shaped);
    archive(evolution.process, evolution.update, evolution.fitness, evolution.selection,
            evolution.population);
  }
  void perform(WorkerContext& context, const Send<Reply>& send) const;
};
const bool offered = offer_task<LineageTask>();

class Lineage {
 public:
  Lineage(WorkerContext& context, const LineageTask& task)
      : task_(&task),
        maker_(context, task.rules),
        random_(task.rules.seed, task.run),
        mutant_(task.entrant),
        size_(population_size(task.evolution)),
        two_types_(std::make_shared<Types>(std::vector<std::uint64_t>{1, size_ - 1})),
        own_values_{task.rules.game.payoffs[0], task.rules.game.payoffs[0]},
        best_payoff_(task.rules.game.payoff_range(0).high),
        resident_(maker_.make(mutant_, 1)) {
    const Game& game = task.rules.game;
    for (std::size_t event = 0; event < game.events(); ++event) {
      own_values_[1][event] = game.action_of(event, 0) == 0 ? 1 : 0;
    }
    set_resident_figures(self_play(maker_.table(mutant_, 0)));
  }

  /// The figures of the resident after one more mutant.
  const Means& next() {
    const Automaton table = draw_mutant();
    const Machine mutant(table, task_->rules, 0, mutant_.noise);
    const Means meeting = match_means(std::array{&mutant, &std::as_const(resident_)}, task_->rules,
                                      task_->rules.game.payoffs);
    const double chance = random_.unit();
    const auto takes_over = [&](double own_payoff) {
      const Selection selection({{own_payoff, meeting[0]}, {meeting[1], figures_[0]}},
                                task_->evolution, two_types_);
      return fixation_exceeds(selection, task_->evolution.update, size_, chance);
    };
    figures_[takeovers_index()] = 0;
    // Most mutants would fail even with the best payoff among their own kind.
    if (!takes_over(best_payoff_)) return figures_;
    const Means own = self_play(table);
    if (!takes_over(own[0])) return figures_;
    resident_ = Machine(table, task_->rules, 1, mutant_.noise);
    set_resident_figures(own);
    figures_[takeovers_index()] = 1;
    return figures_;
  }

 private:
  [[nodiscard]] std::size_t takeovers_index() const {
    return figures_.size() - task_->mutants.ranges.size() - 1;
  }

  /// Its payoff and its cooperation. The game is symmetric, so one table serves both seats.
  [[nodiscard]] Means self_play(const Automaton& table) const {
    const Machine first(table, task_->rules, 0, mutant_.noise);
    const Machine second(table, task_->rules, 1, mutant_.noise);
    return match_means(std::array{&first, &second}, task_->rules, own_values_);
  }

  void set_resident_figures(const Means& own) {
    figures_ = own;
    if (!task_->rules.game.has_cooperation()) figures_.pop_back();
    figures_.push_back(0);
    for (const Mutants::Range& range : task_->mutants.ranges) {
      figures_.push_back(mutant_.parameters[range.parameter].real);
    }
  }

  /// Parameters that the strategy refuses are drawn again.
  Automaton draw_mutant() {
    constexpr int most_refusals = 10'000;
    for (int refusals = 0;; ++refusals) try {
        for (const Mutants::Range& range : task_->mutants.ranges) {
          double point = random_.unit();
          if (task_->mutants.u_shaped) point = (1 - std::cos(std::numbers::pi * point)) / 2;
          mutant_.parameters[range.parameter].real = std::lerp(range.low, range.high, point);
        }
        return maker_.table(mutant_, 0);
      } catch (const Fault& fault) {
        if (!fault.refusal || refusals == most_refusals) throw;
      }
  }

  const LineageTask* task_;
  MachineMaker maker_;
  RandomStream random_;
  TaskEntrant mutant_;
  std::uint64_t size_;
  std::shared_ptr<const Types> two_types_;
  std::vector<EventValues> own_values_;
  double best_payoff_;
  /// In the second seat.
  Machine resident_;
  Means figures_;
};

void LineageTask::perform(WorkerContext& context, const Send<Reply>& send) const try {
  Lineage lineage(context, *this);
  std::uint64_t arrived = 0;
  for (const std::uint64_t end : period_ends(mutants.count)) {
    const auto length = static_cast<double>(end - arrived);
    Means sums;
    for (; arrived < end; ++arrived) {
      const Means& figures = lineage.next();
      sums.resize(figures.size());
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += figures[i];
    }
    for (double& sum : sums) sum /= length;
    send(sums);
  }
} catch (const Intractable& error) {
  throw SpecError(fmt::format("evolve.mutants needs exact payoffs, and {} has none: {}",
                              shown(entrant.name), error.what()));
}

/// [figure]: its mean over the runs, of which `value(run, figure)` gives each one's.
template <class Value>
std::vector<Interval> over_runs(std::size_t runs, std::size_t figures, Value value) {
  std::vector<Interval> means;
  for (std::size_t figure = 0; figure < figures; ++figure) {
    Sample sample;
    for (std::size_t run = 0; run < runs; ++run) sample.add(value(run, figure));
    means.push_back(sample.interval());
  }
  return means;
}

std::vector<std::string> figure_names(const Tournament& tournament, const Mutants& mutants) {
  std::vector<std::string> names{"avg_payoff"};
  if (tournament.rules.game.has_cooperation()) names.emplace_back("cooperation");
  names.emplace_back("takeovers");
  for (const Mutants::Range& range : mutants.ranges) {
    names.push_back("params." +
                    tournament.entrants->front().strategy->parameters[range.parameter].name);
  }
  return names;
}

}  // namespace

Residents follow_mutants(Pool& pool, const Tournament& tournament,
                         const std::function<void(double)>& progress) {
  const Evolution& evolution = tournament.evolve.value();
  const Mutants& mutants = evolution.mutants.value();
  const Entrant& entrant = tournament.entrants->front();
  const std::vector<std::uint64_t> ends = period_ends(mutants.count);
  // [run][period][figure]
  std::vector<std::vector<Means>> runs(evolution.runs);
  double done = 0;
  pool.perform_all(runs.size(), [&](std::size_t run) {
    const auto receive = [&, run](Means&& means) {
      runs[run].push_back(std::move(means));
      progress(++done / static_cast<double>(runs.size() * ends.size()));
    };
    return job_of(LineageTask{tournament.rules, TaskEntrant::of(entrant), mutants, evolution, run},
                  receive, [&](const std::optional<TaskFailure>& failure) {
                    if (!failure) return;
                    throw std::runtime_error(fmt::format("a mutant of {} failed: {}",
                                                         shown(entrant.name), failure->cause));
                  });
  });

  Residents residents{figure_names(tournament, mutants), {}, {}};
  const std::size_t figures = residents.figures.size();
  for (std::size_t period = 0; period < ends.size(); ++period) {
    const auto value = [&](std::size_t run, std::size_t i) { return runs[run][period][i]; };
    residents.periods.push_back({ends[period], over_runs(runs.size(), figures, value)});
  }
  residents.second_half = over_runs(runs.size(), figures, [&](std::size_t run, std::size_t i) {
    const std::size_t first = ends.size() / 2;
    double sum = 0;
    for (std::size_t period = first; period < ends.size(); ++period) sum += runs[run][period][i];
    return sum / static_cast<double>(ends.size() - first);
  });
  return residents;
}

}  // namespace tourney::host
