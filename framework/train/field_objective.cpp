#include "train/field_objective.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "model/seats.hpp"
#include "train/candidate_matches.hpp"
#include "train/society_score.hpp"

namespace tourney::host::train {
namespace {

using Goal = Training::Goal;

Seats seats_of(const Pairing& pairing, std::uint32_t entrant) {
  return seats_held(pairing, std::find(pairing.begin(), pairing.end(), entrant) - pairing.begin());
}

/// Reads the objective's figure from the tallies of one tournament.
struct ScoreReader {
  const Figures& figures;
  Goal goal;

  /// A figure for several seats is the mean of theirs.
  [[nodiscard]] Estimate read(const Tally& tally, Seats own, std::size_t seats, bool error) const {
    const Measure measure = goal == Goal::relative_payoff ? Measure::relative : Measure::payoff;
    const Seats counted = goal == Goal::payoff_sum ? (1U << seats) - 1 : own;
    Estimate found = error ? figures.estimate(tally, counted, measure)
                           : Estimate{figures.mean(tally, counted, measure), {}};
    if (goal != Goal::payoff_sum) return found;
    found.mean *= seats;
    if (found.se) *found.se *= seats;
    found.allowance *= seats * seats;
    return found;
  }
};

}  // namespace

/// The matches of one request, and the objective's figures from them.
class FieldObjective::Trial {
 public:
  struct Figure {
    Estimate score;
    bool random = false;
  };

  Trial(const FieldObjective& objective, const Request& request, bool own_seed)
      : objective_(objective),
        errors_(own_seed),
        matches_(objective.session_, objective.spec_, request, own_seed) {
    const bool invades = objective.training_.goal == Goal::fixation;
    for (const std::uint32_t number : request.cases) {
      const Case& one = objective.cases_[number];
      const std::uint32_t pupil = objective.spec_.tournaments[one.tournament].train->player;
      if (invades && !self_play_.contains(one.tournament)) {
        self_play_[one.tournament] = matches_.add(one.tournament, {pupil, pupil});
      }
      first_slots_.push_back(matches_.slots());
      for (const Pairing& pairing : one.pairings) matches_.add(one.tournament, pairing);
      if (!invades) continue;
      const Pairing& pairing = one.pairings.front();
      const std::uint32_t resident = pairing[pairing[0] == pupil ? 1 : 0];
      matches_.add(one.tournament, {resident, resident});
    }
  }

  CandidateMatches& matches() { return matches_; }

  /// Visits each candidate that has played that pairing of the request's case at `place`, with
  /// its figure and a function that gives its own payoff.
  template <class Visit>
  void each_figure(const Case& one, std::size_t place, std::size_t pairing, Visit visit) {
    const std::size_t slot = first_slots_[place] + pairing;
    const Tournament& tournament = objective_.spec_.tournaments[one.tournament];
    if (tournament.rules.society) {
      for (std::size_t candidate = 0; candidate < matches_.candidates(); ++candidate) {
        if (matches_.kind(slot, candidate) == 0) continue;
        const auto score = [&](Goal goal) {
          return society_score(tournament, goal, matches_, slot, candidate);
        };
        visit(candidate, Figure{score(tournament.train->goal), true},
              [&] { return score(Goal::avg_payoff); });
      }
      return;
    }
    const Seats own = seats_of(one.pairings[pairing], tournament.train->player);
    const auto self = self_play_.find(one.tournament);
    const bool invades = self != self_play_.end();
    ++visits_;
    for (std::size_t candidate = 0; candidate < matches_.candidates(); ++candidate) {
      const std::uint32_t kind = matches_.kind(slot, candidate);
      if (kind == 0) continue;
      Known& known = known_[kind % known_.size()];
      const std::uint32_t self_kind = invades ? matches_.kind(self->second, candidate) : 0;
      if (known.visit != visits_ || known.kind != kind || known.self_kind != self_kind) {
        known = {visits_, kind, self_kind,
                 invades ? invasion(one, slot, own, candidate) : plain(one, slot, own, candidate)};
      }
      visit(candidate, known.figure, [&] {
        return objective_.figures_[one.tournament].estimate(matches_.tally(slot, candidate), own,
                                                            Measure::payoff);
      });
    }
  }

 private:
  [[nodiscard]] Figure plain(const Case& one, std::size_t slot, Seats own,
                             std::size_t candidate) const {
    const ScoreReader reader{objective_.figures_[one.tournament], objective_.training_.goal};
    const Tally tally = matches_.tally(slot, candidate);
    return {reader.read(tally, own, one.pairings.front().size(), errors_),
            reader.figures.random(tally)};
  }

  /// Its error adds up the effects of those of the four payoffs, which bounds the true one.
  [[nodiscard]] Figure invasion(const Case& one, std::size_t slot, Seats own,
                                std::size_t candidate) const {
    const ScoreReader reader{objective_.figures_[one.tournament], Goal::avg_payoff};
    const std::array<std::pair<std::size_t, Seats>, 4> sources{
        {{self_play_.at(one.tournament), 3}, {slot, own}, {slot, own ^ 3U}, {slot + 1, 3}}};
    Figure figure;
    std::array<Estimate, 4> estimates;
    std::array<double, 4> payoffs{};
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const Tally tally = matches_.tally(sources[i].first, candidate);
      estimates[i] = reader.read(tally, sources[i].second, 2, errors_);
      payoffs[i] = estimates[i].mean;
      figure.random |= reader.figures.random(tally);
    }
    figure.score = {objective_.fixation_(one.tournament, payoffs), 0.0, estimates[1].matches};
    for (std::size_t i = 0; errors_ && i < sources.size(); ++i) {
      if (!estimates[i].se) figure.score.se.reset();
      if (!figure.score.se) break;
      std::array<double, 4> moved = payoffs;
      moved[i] += estimates[i].se.value_or(0);
      *figure.score.se += std::abs(objective_.fixation_(one.tournament, moved) - figure.score.mean);
    }
    return figure;
  }

  /// Many candidates play an opponent as their parents did, so the latest figures are kept by the
  /// kind of their tally. They hold within one call of `each_figure`.
  struct Known {
    std::size_t visit = 0;
    std::uint32_t kind = 0;
    std::uint32_t self_kind = 0;
    Figure figure;
  };
  std::vector<Known> known_ = std::vector<Known>(256);
  std::size_t visits_ = 0;

  const FieldObjective& objective_;
  bool errors_;
  CandidateMatches matches_;
  /// For each case of the request, the slot of its first pairing. For fixation, the slot after that
  /// is the resident's self-play.
  std::vector<std::size_t> first_slots_;
  /// For fixation: by tournament, the slot of the candidates' self-play.
  std::map<std::uint32_t, std::size_t> self_play_;
};

FieldObjective::FieldObjective(Session& session, const Spec& spec, FixationChance fixation,
                               bool skip)
    : session_(session),
      spec_(spec),
      training_(*spec_.tournaments.front().train),
      fixation_(std::move(fixation)),
      skip_(skip),
      cases_(cases_of(spec)) {
  for (const Tournament& tournament : spec.tournaments) {
    figures_.emplace_back(CandidateMatches::rules_of(tournament));
    most_repetitions_ = std::max(most_repetitions_, tournament.repetitions);
  }
}

bool FieldObjective::involves(const Case& one, const std::vector<Disqualification>& out) const {
  const std::vector<Entrant>& entrants = *spec_.tournaments[one.tournament].entrants;
  return std::any_of(out.begin(), out.end(), [&](const Disqualification& fault) {
    const Pairing& members = one.pairings.front();
    return std::any_of(members.begin(), members.end(), [&](std::uint32_t member) {
      return entrants[member].name == fault.entrant;
    });
  });
}

Cases FieldObjective::cases_without(const std::vector<Disqualification>& out) const {
  Cases left;
  for (std::uint32_t number = 0; number < cases_.size(); ++number) {
    if (!involves(cases_[number], out)) left.push_back(number);
  }
  return left;
}

Cases FieldObjective::cases(const std::vector<Disqualification>& out) const {
  Cases open = cases_without(out);
  std::erase_if(open, [&](std::uint32_t number) { return cases_[number].held_out; });
  return open;
}

std::optional<Measurement> FieldObjective::measure(const Request& request,
                                                   const KeepGoing& keep_going) {
  Trial trial(*this, request, false);
  Measurement measured = Measurement::blank(request);
  if (!trial.matches().play(pace_, skip_, keep_going, measured.faults, measured.incidents)) {
    return std::nullopt;
  }
  for (std::size_t place = 0; place < request.cases.size(); ++place) {
    const Case& one = cases_[request.cases[place]];
    const auto add = [&](std::size_t candidate, const Trial::Figure& figure,
                         const auto& /*payoff*/) {
      const std::size_t cell = candidate * request.cases.size() + place;
      measured.figures[cell] += figure.score.mean / static_cast<double>(one.pairings.size());
      measured.random[cell] |= figure.random ? 1 : 0;
    };
    for (std::size_t i = 0; i < one.pairings.size(); ++i) trial.each_figure(one, place, i, add);
  }
  return measured;
}

Judgement FieldObjective::judge(std::vector<Candidate> candidates,
                                const std::vector<Disqualification>& out,
                                std::uint64_t most_repetitions) {
  const Request request{std::move(candidates), cases_without(out), 0, most_repetitions};
  Trial trial(*this, request, true);
  Judgement judged{{request.candidates.size(), std::vector<CaseFigures>(cases_.size())},
                   std::vector<std::string>(request.candidates.size()),
                   {}};
  trial.matches().play(
      pace_, skip_, [] { return true; }, judged.faults, judged.incidents);
  for (std::size_t place = 0; place < request.cases.size(); ++place) {
    const Case& one = cases_[request.cases[place]];
    const auto add = [&](std::size_t candidate, const Trial::Figure& figure, const auto& payoff) {
      CaseFigures& figures = judged.figures[candidate][request.cases[place]];
      figures.score.push_back(figure.score);
      figures.payoff.push_back(payoff());
    };
    for (std::size_t i = 0; i < one.pairings.size(); ++i) trial.each_figure(one, place, i, add);
  }
  return judged;
}

std::vector<double> FieldObjective::scores(const Cases& cases,
                                           std::span<const double> figures) const {
  std::vector<double> all(spec_.tournaments.size(), NAN);
  for (std::size_t first = 0, end = 0; first < cases.size(); first = end) {
    const std::uint32_t tournament = cases_[cases[first]].tournament;
    double sum = 0;
    double least = INFINITY;
    for (; end < cases.size() && cases_[cases[end]].tournament == tournament; ++end) {
      sum += figures[end];
      least = std::min(least, figures[end]);
    }
    all[tournament] =
        training_.goal == Goal::worst_case ? least : sum / static_cast<double>(end - first);
  }
  return all;
}

double FieldObjective::overall(const std::vector<double>& scores) const {
  double sum = 0;
  double count = 0;
  double least = INFINITY;
  for (const double score : scores) {
    // Every opponent of that tournament is disqualified.
    if (std::isnan(score)) continue;
    sum += score;
    ++count;
    least = std::min(least, score);
  }
  return training_.worst_of_sweep ? least : sum / count;
}

}  // namespace tourney::host::train
