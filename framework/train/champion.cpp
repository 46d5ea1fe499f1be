#include "train/champion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/error.hpp"
#include "model/suite.hpp"
#include "solver/exact.hpp"
#include "tally/worst_case.hpp"

namespace tourney::host::train {
namespace {

using Goal = Training::Goal;

/// The machines of other sizes only draw a curve, so they need no more.
constexpr std::uint64_t size_repetitions = 32;
/// An entrant shares batches with no other, and so costs about as much as this many candidates.
constexpr std::uint64_t candidates_for_entrant = 20;

/// The entrants that every tournament ranks beside the pupil.
std::vector<Candidate> stand_ins(const Spec& spec, const SearchRecord& record) {
  std::map<std::string, std::size_t> tournaments_with;
  for (const Tournament& tournament : spec.tournaments) {
    const Pairings& pairings = tournament.pairings;
    const std::uint32_t pupil = tournament.train->player;
    for (std::uint32_t other = 0; other < tournament.entrants->size(); ++other) {
      if (other == pupil || pairings.pool_of(other) != pairings.pool_of(pupil)) continue;
      const Entrant& entrant = (*tournament.entrants)[other];
      // A society has no place for these, though they may be listed with no members.
      if (tournament.rules.society && (entrant.rotation || entrant.noise != OwnNoise{})) continue;
      ++tournaments_with[entrant.name];
    }
  }
  for (const Disqualification& fault : record.incidents.disqualified) {
    tournaments_with.erase(fault.entrant);
  }
  std::vector<Candidate> all;
  for (const auto& [name, count] : tournaments_with) {
    if (count == spec.tournaments.size()) all.push_back({{}, name});
  }
  if (all.size() * candidates_for_entrant > record.latest.evaluations) all.clear();
  return all;
}

std::vector<double> ceilings_of(Session& session, const std::vector<Case>& cases) {
  if (session.spec().is_society()) return std::vector<double>(cases.size(), NAN);
  Spec opponents;
  for (Tournament tournament : session.spec().tournaments) {
    // The solver's responder has the tournament's noise.
    const OwnNoise& noise = pupil_of(tournament).noise;
    auto others = std::make_shared<std::vector<Entrant>>();
    if (tournament.rules.game.seats() == 2 && !noise.execution && !noise.perception) {
      *others = *tournament.entrants;
      others->erase(others->begin() + tournament.train->player);
    }
    tournament.entrants = std::move(others);
    tournament.pairings = {};
    opponents.tournaments.push_back(std::move(tournament));
  }
  const std::vector<Exact> exact = analyse(session.pool(), opponents, [](auto, auto) {});

  std::vector<double> ceilings;
  for (const Case& one : cases) {
    const Tournament& tournament = opponents.tournaments[one.tournament];
    const std::uint32_t pupil = tournament.train->player;
    double& ceiling = ceilings.emplace_back(0);
    for (const Pairing& pairing : one.pairings) {
      const std::size_t seat = pairing[0] == pupil ? 1 : 0;
      const std::uint32_t other = pairing[seat];
      if (tournament.entrants->empty() || other == pupil) {
        ceiling = NAN;
        break;
      }
      const ExactPlayer& player = exact[one.tournament].player(
          other - (other > pupil ? 1 : 0), tournament.rules.game.symmetric() ? 0 : seat);
      ceiling += player.response ? player.response->responder_payoff / one.pairings.size() : NAN;
    }
  }
  return ceilings;
}

/// The mean of figures whose errors may go together, so that the mean of those bounds its own.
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

class Jury {
 public:
  Jury(Search& search, FieldObjective& objective) : search_(search), objective_(objective) {}

  /// Nothing for each candidate that faults.
  std::vector<std::optional<Contender>> judge(const std::vector<Candidate>& candidates,
                                              std::uint64_t repetitions = UINT64_MAX) {
    if (candidates.empty()) return {};
    Judgement judged =
        objective_.judge(candidates, search_.record().incidents.disqualified, repetitions);
    search_.add(judged.incidents);
    std::vector<std::optional<Contender>> all(candidates.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (judged.faults[i].empty())
        all[i] = {candidates[i].stand_in, 0, std::move(judged.figures[i])};
      if (!judged.faults[i].empty()) last_fault = judged.faults[i];
    }
    return all;
  }

  std::string last_fault;

 private:
  Search& search_;
  FieldObjective& objective_;
};

}  // namespace

Champion crown(Session& session, Search& search, const Space& space, FieldObjective& objective) {
  const Spec& spec = session.spec();
  const Entrant& pupil = pupil_of(spec.tournaments.front());
  const SearchRecord& record = search.record();
  const std::vector<Genome> finalists = search.finish();
  const std::optional<Candidate> rival = search.best_of(stand_ins(spec, record));

  Champion champion;
  Jury jury(search, objective);
  for (const Genome& genome : finalists) {
    champion.values = space.values(genome);
    if (auto judged = jury.judge({{champion.values}}).front()) {
      champion.judged = {pupil.name, states_of(genome), std::move(judged->figures)};
      break;
    }
  }
  if (champion.judged.figures.empty()) {
    throw SpecError(fmt::format("{}: no candidate for {} could play; one was stopped because: {}",
                                pupil.origin, pupil.name,
                                jury.last_fault.empty() ? record.first_fault : jury.last_fault));
  }
  if (rival) champion.rival = jury.judge({*rival}).front();
  champion.first = jury.judge({{record.first_leader}}).front();

  std::map<std::uint32_t, const SearchRecord::Best*> by_size;
  for (const auto& [size, best] : record.by_size) {
    const SearchRecord::Best*& kept = by_size[states_of(best.genome)];
    if (kept == nullptr || kept->score < best.score) kept = &best;
  }
  std::vector<Candidate> sizes;
  sizes.reserve(by_size.size());
  for (const auto& [states, best] : by_size) sizes.push_back({space.values(best->genome)});
  auto size = by_size.begin();
  for (auto& judged : jury.judge(sizes, size_repetitions)) {
    const std::uint32_t states = size++->first;
    if (judged) champion.by_size.push_back({pupil.name, states, std::move(judged->figures)});
  }

  // An opponent that faulted against one contender is out against all.
  const Cases left = objective.cases_without(record.incidents.disqualified);
  const auto drop = [&](Contender& contender) {
    for (std::uint32_t number = 0; number < contender.figures.size(); ++number) {
      if (!std::binary_search(left.begin(), left.end(), number)) contender.figures[number] = {};
    }
  };
  drop(champion.judged);
  if (champion.rival) drop(*champion.rival);
  if (champion.first) drop(*champion.first);
  std::for_each(champion.by_size.begin(), champion.by_size.end(), drop);

  champion.ceilings = ceilings_of(session, objective.all_cases());
  for (const Case& one : objective.all_cases()) {
    if (champion.transitions.size() > one.tournament) continue;
    const Tournament& tournament = spec.tournaments[one.tournament];
    const Pairing& seated = one.pairings.front();
    champion.transitions.push_back(transitions_of(
        session.pool(), tournament.rules, trained(pupil_of(tournament), champion.values),
        seated[0] == tournament.train->player || tournament.rules.game.symmetric() ? 0 : 1));
  }
  return champion;
}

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
