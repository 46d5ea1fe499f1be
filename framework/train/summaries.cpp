#include "train/summaries.hpp"

#include "model/suite.hpp"
#include "tally/worst_case.hpp"

namespace tourney::host::train {
namespace {

using Goal = Training::Goal;

/// The mean of figures whose errors may be correlated. The mean of their errors bounds its error.
Interval correlated_mean(const std::vector<Interval>& figures) {
  Interval mean;
  for (const Interval& figure : figures) {
    mean.mean += figure.mean / figures.size();
    mean.se += figure.se / figures.size();
    mean.ci95 += figure.ci95 / figures.size();
  }
  return mean;
}

Interval least_of(const std::vector<Interval>& figures) {
  WorstCase worst;
  for (const Interval& figure : figures) worst.add(figure);
  return worst.result();
}

}  // namespace

Interval mean_of(const std::vector<Estimate>& estimates) {
  WeightedEstimate sum;
  for (const Estimate& estimate : estimates) sum.add(estimate, 1.0 / estimates.size());
  return sum.divided_by(1);
}

Summaries::Summaries(const Spec& spec, const std::vector<Case>& cases,
                     const std::vector<double>& ceilings)
    : training_(*spec.tournaments.front().train), cases_(cases), ceilings_(ceilings) {
  for (std::size_t number = 0; number < cases.size(); ++number) {
    if (starts_.size() == cases[number].tournament) starts_.push_back(number);
    if (cases[number].held_out) parts_ = {Part::trained, Part::held_out, Part::all};
  }
  starts_.push_back(cases.size());
  const bool plain_mean = !training_.worst_of_sweep && training_.goal != Goal::worst_case &&
                          training_.goal != Goal::fixation;
  if (plain_mean) {
    for (const SweepPoint& point : sweep_points(spec)) pooled_.push_back(point.count);
  } else {
    pooled_.assign(spec.tournaments.size(), 1);
  }
}

PartFigures Summaries::of(const Contender& contender, std::size_t tournament, Part part) const {
  return of_cases(contender, starts_[tournament], starts_[tournament + 1], part);
}

PartFigures Summaries::of_cases(const Contender& contender, std::size_t first, std::size_t end,
                                Part part) const {
  PartFigures sums{.ceiling = 0, .payoff_where_solved = 0};
  WeightedEstimate score;
  WeightedEstimate payoff;
  std::vector<Interval> scores;
  for (std::size_t number = first; number < end; ++number) {
    const CaseFigures& figures = contender.figures[number];
    if (figures.score.empty()) continue;
    if (part != Part::all && cases_[number].held_out != (part == Part::held_out)) continue;
    for (const Estimate& one : figures.score) score.add(one, 1.0 / figures.score.size());
    for (const Estimate& one : figures.payoff) payoff.add(one, 1.0 / figures.payoff.size());
    scores.push_back(mean_of(figures.score));
    if (std::isnan(ceilings_[number])) continue;
    ++sums.solved;
    sums.ceiling += ceilings_[number];
    sums.payoff_where_solved += mean_of(figures.payoff).mean;
  }
  sums.opponents = scores.size();
  if (scores.empty()) return {0, {NAN, NAN, NAN}, {NAN, NAN, NAN}};
  const auto opponents = static_cast<double>(scores.size());
  // Every chance of fixation rests on the same matches of self-play.
  sums.score = training_.goal == Goal::worst_case ? least_of(scores)
               : training_.goal == Goal::fixation ? correlated_mean(scores)
                                                  : score.divided_by(opponents);
  sums.payoff = payoff.divided_by(opponents);
  const double solved = sums.solved > 0 ? static_cast<double>(sums.solved) : NAN;
  sums.ceiling /= solved;
  sums.payoff_where_solved /= solved;
  return sums;
}

// The points of a sweep share their random numbers, and the games of a suite do not.
Interval Summaries::overall(const Contender& contender, Part part) const {
  std::vector<Interval> scores;
  std::size_t first = 0;
  for (const std::size_t count : pooled_) {
    const PartFigures figures = of_cases(contender, starts_[first], starts_[first + count], part);
    first += count;
    if (figures.opponents > 0) scores.push_back(figures.score);
  }
  if (scores.empty()) return {NAN, NAN, NAN};
  return training_.worst_of_sweep && scores.size() > 1 ? least_of(scores) : correlated_mean(scores);
}

}  // namespace tourney::host::train
