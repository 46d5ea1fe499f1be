#include "evolve/type_payoffs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "match/chance.hpp"
#include "model/limits.hpp"
#include "model/population/evolution.hpp"
#include "model/seats.hpp"
#include "tally/figures.hpp"

namespace tourney::host {
namespace {

bool same_matches(const Tournament& a, const Tournament& b) {
  return a.entrants == b.entrants && a.repetitions == b.repetitions && a.precision == b.precision &&
         a.evolve.value().max_repetitions == b.evolve.value().max_repetitions &&
         a.rules == b.rules && a.evolve.value().by_seat == b.evolve.value().by_seat;
}

/// The most repetitions a pairing may play. The budget is in rounds and not in seconds, so that
/// results are the same on every machine.
double affordable_repetitions(const Tournament& tournament, std::size_t random_pairings) {
  constexpr double compiled_rounds = 2e8;
  constexpr double interpreted_rounds = 1e6;
  constexpr double most_growth = 1000;
  bool compiled = true;
  each_player(*tournament.entrants, [&](const Entrant& player) {
    compiled = compiled && player.strategy->plugin.extension() == ".so";
  });
  const double rounds_each = static_cast<double>(random_pairings * tournament.rules.episodes) *
                             tournament.rules.mean_length();
  const auto asked = static_cast<double>(tournament.repetitions);
  return std::clamp((compiled ? compiled_rounds : interpreted_rounds) / rounds_each, asked,
                    std::min<double>(most_growth * asked, limits::repetitions));
}

/// Makes pairings continue past `repetitions` until `precision`, unless the spec sets its own.
void set_repetitions(Tournament& tournament, std::size_t random_pairings, double precision) {
  const bool extends = !tournament.precision && std::isfinite(precision);
  std::uint64_t most = tournament.evolve.value().max_repetitions;
  if (most == 0) {
    most = extends ? static_cast<std::uint64_t>(affordable_repetitions(tournament, random_pairings))
                   : tournament.repetitions;
  }
  most = std::min(most,
                  recorded_repetitions(*tournament.entrants, tournament.rules.game).value_or(most));
  if (extends && most > tournament.repetitions) {
    tournament.precision = precision;
    tournament.min_repetitions = tournament.repetitions;
  }
  if (!tournament.precision) most = std::min(most, tournament.repetitions);
  // One match would have no standard error.
  tournament.repetitions = tournament.rules.rounded_up_to_lengths(std::max<std::uint64_t>(most, 2));
}

/// Solves the pairings of finite-state players in a symmetric game of two exactly, and leaves the
/// others in the tournament.
std::vector<TablePairing> solve_tables(Pool& pool, Tournament& tournament, double precision,
                                       const ProgressCallback& progress) {
  const Types types(tournament);
  const Pairings all = types.pairings(*tournament.entrants);
  if (!types.matrix()) {
    tournament.pairings = all;
    set_repetitions(tournament, all.size(), precision);
    return {};
  }
  const std::vector<TablePlayer> players = find_tables(pool, tournament);
  // Only the solver gives the play in each state.
  const bool solve_all = has_chance(tournament.rules) || !tournament.rules.game.states.empty();
  std::vector<std::uint64_t> played;
  std::size_t random_pairings = 0;
  std::vector<TablePairing> solved;
  std::vector<std::uint64_t> solved_numbers;
  for (std::uint64_t number = 0; number < all.size(); ++number) {
    Pairing pairing = all[number];
    const TablePlayer& first = players[pairing[0]];
    const TablePlayer& second = players[pairing[1]];
    // The solver does not know that `until_stable` ends a match before its cap.
    const bool tables =
        tournament.rules.until_stable == 0 && first.reason.empty() && second.reason.empty();
    if (tables && (first.random || second.random || solve_all)) {
      solved.push_back({std::move(pairing)});
      solved_numbers.push_back(number);
    } else {
      // Two deterministic tables are played too, which is exact and quicker than solving them.
      played.push_back(number);
      random_pairings += tables ? 0 : 1;
    }
  }
  solve_matches(pool, tournament, solved, progress);
  for (std::size_t i = 0; i < solved.size(); ++i) {
    if (!solved[i].reason.empty()) played.push_back(solved_numbers[i]);
  }
  random_pairings += std::erase_if(solved, [](const auto& one) { return !one.reason.empty(); });

  tournament.pairings = all.subset(std::move(played));
  if (random_pairings > 0) set_repetitions(tournament, random_pairings, precision);
  return solved;
}

/// `seated` has the type in each seat.
void read_tally(const Figures& figures, const Tally& tally, const Types& types,
                const std::vector<std::uint32_t>& seated, TypePayoffs& payoffs) {
  const auto read = [&](Seats seats) {
    const Estimate estimate = figures.estimate(tally, seats, Measure::payoff);
    return TypePayoff{.mean = estimate.mean,
                      .se = estimate.se.value_or(0),
                      .repetitions = figures.random(tally) ? figures.repetitions(tally) : 0};
  };
  for (std::size_t seat = 0; seat < seated.size(); ++seat) {
    if (!is_first_seat(seated, seat)) continue;
    payoffs[seated[seat]][types.column(seated, seat)] = read(seats_held(seated, seat));
  }
  if (!types.matrix() || seated[0] == seated[1]) return;
  TypePayoff& first = payoffs[seated[0]][seated[1]];
  TypePayoff& second = payoffs[seated[1]][seated[0]];
  if (first.se == 0 || second.se == 0) return;
  const auto variance = [&](Seats seats) {
    const Estimate estimate = figures.estimate(tally, seats, Measure::payoff);
    return std::pow(estimate.se.value_or(0), 2) - estimate.allowance;
  };
  // The variance of the mean of both is a quarter of their variances plus half their covariance.
  const double covariance = 2 * variance(3) - (variance(1) + variance(2)) / 2;
  first.correlation = second.correlation = std::clamp(covariance / first.se / second.se, -1.0, 1.0);
}

/// The mean of two payoffs from independent matches, and `rivals` are those of the other side.
TypePayoff mean_of(const std::array<TypePayoff, 2>& own, const std::array<TypePayoff, 2>& rivals) {
  const double errors = std::hypot(own[0].se, own[1].se);
  const double scale = errors * std::hypot(rivals[0].se, rivals[1].se);
  const double covariance =
      own[0].correlation * own[0].se * rivals[0].se + own[1].correlation * own[1].se * rivals[1].se;
  return {.mean = (own[0].mean + own[1].mean) / 2,
          .se = errors / 2,
          .correlation = scale > 0 ? std::clamp(covariance / scale, -1.0, 1.0) : 0,
          .repetitions = std::max(own[0].repetitions, own[1].repetitions)};
}

/// Takes the payoffs where the type with the lower number sits first, and where it sits second.
TypePayoffs mean_of_seat_orders(const std::array<TypePayoffs, 2>& orders) {
  TypePayoffs mean = orders[0];
  for (std::size_t type = 0; type < mean.size(); ++type) {
    for (std::size_t rival = 0; rival < mean.size(); ++rival) {
      if (rival == type) continue;
      mean[type][rival] = mean_of({orders[0][type][rival], orders[1][type][rival]},
                                  {orders[0][rival][type], orders[1][rival][type]});
    }
  }
  return mean;
}

}  // namespace

PayoffMatrix means_of(const TypePayoffs& payoffs) {
  PayoffMatrix means;
  for (const auto& row : payoffs) {
    means.emplace_back();
    for (const TypePayoff& payoff : row) means.back().push_back(payoff.mean);
  }
  return means;
}

// An error in a payoff moves the logarithm of a type's odds by about that error, times the
// selection, times the members or the generations over which it acts.
double precision_for_selection(const Tournament& tournament) {
  constexpr double log_odds_error = 0.1;
  // Any difference decides who is the best neighbour.
  constexpr double smallest_error = 1e-3;
  const Evolution& evolution = tournament.evolve.value();
  if (evolution.update == Evolution::Update::best_neighbour) return smallest_error;
  if (evolution.selection == 0) return INFINITY;
  if (evolution.process == Evolution::Process::replicator) {
    return log_odds_error / evolution.selection / static_cast<double>(evolution.generations);
  }
  double fitness = 1;
  if (evolution.fitness == Evolution::Fitness::linear) {
    const std::vector<double>& payoffs = tournament.rules.game.payoffs.front();
    const double mean =
        std::accumulate(payoffs.begin(), payoffs.end(), 0.0) / static_cast<double>(payoffs.size());
    const double typical = 1 + evolution.selection * (mean - 1);
    if (typical > 0) fitness = typical;
  }
  return log_odds_error * fitness / evolution.selection /
         static_cast<double>(population_size(evolution));
}

PayoffPlan::PayoffPlan(Pool& pool, Spec spec, const ProgressCallback& progress)
    : matches_(std::move(spec)), solved_(matches_.tournaments.size()) {
  std::vector<Tournament>& all = matches_.tournaments;
  std::vector<double> precisions(all.size(), INFINITY);
  for (Tournament& tournament : all) {
    tournament.rules.record = {};
    tournament.rules.several_seat_orders = !tournament.rules.game.symmetric();
    tournament.pairings = {};
    const auto source = std::find_if(all.begin(), all.end(), [&](const Tournament& other) {
      return same_matches(other, tournament);
    });
    double& precision = precisions[sources_.emplace_back(source - all.begin())];
    precision = std::min(precision, precision_for_selection(tournament));
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (sources_[index] != index) continue;
    solved_[index] = solve_tables(pool, all[index], precisions[index], progress);
  }
}

TypePayoffs PayoffPlan::payoffs(std::size_t tournament, const Types& types,
                                const Results& results) const {
  const std::size_t source = sources_[tournament];
  const Tournament& played = matches_.tournaments[source];
  std::array<TypePayoffs, 2> orders;
  for (std::size_t type = 0; type < types.size(); ++type) {
    orders[0].emplace_back(types.population_of(type).columns.size());
  }
  const bool both_orders = types.both_orders();
  if (both_orders) orders[1] = orders[0];
  const auto order_of = [&](const std::vector<std::uint32_t>& seated) -> TypePayoffs& {
    return orders[both_orders && seated[0] > seated[1] ? 1 : 0];
  };
  for (const TablePairing& pairing : solved_[source]) {
    const std::vector<std::uint32_t> seated = types.seated(pairing.members);
    if (seated.empty()) continue;
    const auto [first, second] = pairing.payoffs;
    const bool mean = both_orders && seated[0] == seated[1];
    order_of(seated)[seated[1]][seated[0]].mean = second;
    order_of(seated)[seated[0]][seated[1]].mean = mean ? (first + second) / 2 : first;
  }
  const Figures figures(played.rules);
  const Tallies& tallies = results.tallies[source];
  for (std::uint64_t number = 0; number < tallies.size(); ++number) {
    const std::vector<std::uint32_t> seated = types.seated(played.pairings[number]);
    if (tallies[number].empty() || seated.empty()) continue;
    read_tally(figures, Tally::decode(tallies[number]), types, seated, order_of(seated));
  }
  if (both_orders) return mean_of_seat_orders(orders);
  return std::move(orders[0]);
}

std::vector<std::vector<StatePlay>> PayoffPlan::self_play(std::size_t tournament) const {
  std::vector<std::vector<StatePlay>> play(matches_.tournaments[tournament].entrants->size());
  for (const TablePairing& pairing : solved_[sources_[tournament]]) {
    if (!pairing.states.empty()) play[pairing.members[0]] = pairing.states;
  }
  return play;
}

}  // namespace tourney::host
