#include "compare/comparison.hpp"

#include <algorithm>
#include <map>

#include "compare/paired_estimate.hpp"
#include "model/error.hpp"
#include "model/suite.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// What A and B earned in one place.
struct PlaceFigures {
  Estimate difference;
  std::array<Estimate, 2> payoffs;
  double rounding = 0;
};

/// A weighted mean over places, whose random numbers are independent.
class DifferenceSum {
 public:
  void add(const PlaceFigures& place, double weight) {
    difference_.add(place.difference, weight);
    payoffs_[0].add(place.payoffs[0], weight);
    payoffs_[1].add(place.payoffs[1], weight);
    weight_ += weight;
    rounding_ = std::max(rounding_, place.rounding);
  }

  [[nodiscard]] Difference mean(std::string opponent = "") const {
    if (weight_ == 0) return {std::move(opponent)};
    Interval figure = difference_.divided_by(weight_);
    if (std::abs(figure.mean) <= rounding_) figure.mean = 0;
    const Interval a = payoffs_[0].divided_by(weight_);
    const Interval b = payoffs_[1].divided_by(weight_);
    return {std::move(opponent), figure, {a.mean, b.mean}, std::sqrt(a.se * a.se + b.se * b.se)};
  }

 private:
  WeightedEstimate difference_;
  std::array<WeightedEstimate, 2> payoffs_;
  double weight_ = 0;
  double rounding_ = 0;
};

/// Reads the places of one tournament.
class PlaceReader {
 public:
  PlaceReader(const ComparisonPlan& plan, const Results& results, std::size_t tournament)
      : plan_(plan),
        results_(results),
        tournament_(tournament),
        own_(plan.matches.tournaments[tournament]),
        figures_(own_.rules),
        same_player_(definition(plan.names[0]) == definition(plan.names[1])) {}

  /// False if one of its entrants is disqualified.
  [[nodiscard]] bool played(std::uint64_t place) const {
    return !tally(place, 0).empty() && !tally(place, 1).empty();
  }

  [[nodiscard]] PlaceFigures read(std::uint64_t place, std::uint32_t seat) const {
    const PayoffRange range = own_.rules.game.payoff_range(seat);
    PlaceFigures found{{}, {}, rounding_error(range)};
    bool random = false;
    for (std::size_t side = 0; side < 2; ++side) {
      const Tally decoded = Tally::decode(tally(place, side));
      found.payoffs.at(side) = figures_.estimate(decoded, 1U << seat, Measure::payoff);
      random |= figures_.random(decoded);
    }
    const auto& [a, b] = found.payoffs;
    found.difference =
        random && !(same_player_ && reproducible(place))
            ? paired_difference(scores(place, 0, seat, a), scores(place, 1, seat, b), range)
            : Estimate{a.mean - b.mean, 0, a.matches};
    return found;
  }

 private:
  [[nodiscard]] const std::string& tally(std::uint64_t place, std::size_t side) const {
    return results_.tallies[tournament_][plan_.pairing(tournament_, place, side)];
  }

  /// All that decides an entrant's play.
  [[nodiscard]] std::string definition(const std::string& name) const {
    const auto named = [&](const Entrant& entrant) { return entrant.name == name; };
    TaskEntrant sent =
        TaskEntrant::of(*std::find_if(own_.entrants->begin(), own_.entrants->end(), named));
    sent.name.clear();
    return pack(sent);
  }

  [[nodiscard]] bool reproducible(std::uint64_t place) const {
    for (std::size_t side = 0; side < 2; ++side) {
      for (const std::uint32_t entrant : own_.pairings[plan_.pairing(tournament_, place, side)]) {
        if (results_.irreproducible.contains((*own_.entrants)[entrant].name)) return false;
      }
    }
    return true;
  }

  [[nodiscard]] Scores scores(std::uint64_t place, std::size_t side, std::size_t seat,
                              const Estimate& payoff) const {
    const std::size_t seats = own_.rules.game.seats();
    Scores found{{}, payoff.mean};
    results_.each_match(tournament_, plan_.pairing(tournament_, place, side),
                        [&](const MatchRecord& match) {
                          Scores::Repetition& sum = found.repetitions.emplace_back();
                          for (std::size_t episode = 0; episode < match.lengths.size(); ++episode) {
                            const auto rounds = static_cast<double>(match.lengths[episode]);
                            sum.payoff += rounds * match.average_payoffs.at(episode * seats + seat);
                            sum.rounds += rounds;
                          }
                        });
    if (found.repetitions.size() != payoff.matches) {
      throw DamagedData(
          "the stored results lack the scores of some matches; run again with a new --out folder");
    }
    return found;
  }

  const ComparisonPlan& plan_;
  const Results& results_;
  std::size_t tournament_;
  const Tournament& own_;
  Figures figures_;
  /// Whether A and B differ in name alone.
  bool same_player_;
};

Comparison compare_at(const SweepPoint& point, const ComparisonPlan& plan, const Results& results) {
  Comparison comparison;
  DifferenceSum field;
  std::map<std::string_view, DifferenceSum> by_opponent;
  for (std::size_t t = point.first; t < point.first + point.count; ++t) {
    const PlaceReader reader(plan, results, t);
    const auto played = [&](const ComparisonPlan::Opponent& o) {
      return reader.played(o.first_place);
    };
    const auto opponents = static_cast<double>(
        std::count_if(plan.opponents[t].begin(), plan.opponents[t].end(), played));
    DifferenceSum game;
    for (const ComparisonPlan::Opponent& opponent : plan.opponents[t]) {
      const double weight = 1 / static_cast<double>(opponent.seats.size());
      for (std::size_t i = 0; played(opponent) && i < opponent.seats.size(); ++i) {
        const PlaceFigures place = reader.read(opponent.first_place + i, opponent.seats[i]);
        by_opponent[opponent.name].add(place, weight);
        game.add(place, weight);
        field.add(place, weight / opponents);
      }
    }
    comparison.by_game.push_back(game.mean());
  }
  comparison.field = field.mean();
  for (const auto& [name, sum] : by_opponent) {
    comparison.by_opponent.push_back(sum.mean(std::string(name)));
  }
  return comparison;
}

}  // namespace

std::vector<Comparison> compare(const ComparisonPlan& plan, const Results& results) {
  std::vector<Comparison> all;
  for (const SweepPoint& point : sweep_points(plan.matches)) {
    all.push_back(compare_at(point, plan, results));
  }
  return all;
}

}  // namespace tourney::host
