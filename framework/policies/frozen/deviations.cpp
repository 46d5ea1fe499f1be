#include "policies/frozen/deviations.hpp"

#include <algorithm>

namespace tourney::host {
namespace {

std::vector<MatchChain> follow_deviations(FrozenPlay& play, const Path& path) {
  std::vector<MatchChain> all(play.tables().seats.size());
  for (std::size_t seat = 0; seat < all.size(); ++seat) {
    for (const Link& state : path.states) {
      for (std::uint32_t action = 0; action < play.tables().seats[seat].actions; ++action) {
        play.follow(state.to, {seat, action}, all[seat]);
      }
    }
  }
  return all;
}

/// The expected value, over some steps, of a figure of the state that they lead to.
double expected_next(std::span<const Step> steps, const std::vector<double>& by_state) {
  double mean = 0;
  for (const Step& step : steps) mean += step.chance * by_state[step.to];
  return mean;
}

}  // namespace

Deviations::Deviations(FrozenPlay& play, const Path& path)
    : play_(play),
      path_(path),
      tables_(play.tables()),
      deviations_(follow_deviations(play, path)),
      chain_(play.chain()),
      long_run_(chain_) {}

DeviationFigures Deviations::figures(std::size_t seat, const DeviationTest& test) const {
  DeviationFigures figures;
  std::vector<Forcing> forced;
  if (test.rounds > 0) forced = forcings(seat, test.action);
  add_gains(figures, seat, test.discount, forced);
  if (forced.empty()) return figures;
  figures.response.resize((test.rounds + 1) * tables_.seats.size());
  add_ending(figures, seat, forced);
  add_round_before(figures, seat, forced);
  add_rounds_after(figures, forced);
  return figures;
}

std::span<const Step> Deviations::deviation(std::size_t seat, std::size_t place,
                                            std::uint32_t action) const {
  return deviations_[seat][place * tables_.seats[seat].actions + action];
}

std::vector<Deviations::Forcing> Deviations::forcings(std::size_t seat,
                                                      std::optional<std::uint32_t> action) const {
  const std::vector<double>& payoffs = tables_.game.payoffs[seat];
  const double margin = tables_.seats[seat].tie_margin();
  std::vector<Forcing> forced;
  double total = 0;
  for (std::size_t place = 0; place < path_.states.size(); ++place) {
    const auto [state, share] = path_.states[place];
    if (!play_.moves_in(state, seat)) continue;
    std::span<const Step> best = deviation(seat, place, action.value_or(0));
    for (std::uint32_t other = 1; !action && other < tables_.seats[seat].actions; ++other) {
      const std::span<const Step> steps = deviation(seat, place, other);
      if (expected(steps, payoffs) > expected(best, payoffs) + margin) best = steps;
    }
    forced.push_back({state, share, best});
    total += share;
  }
  for (Forcing& one : forced) one.share /= total;
  return forced;
}

bool Deviations::hidden_from(std::size_t seat) const {
  return std::any_of(path_.states.begin(), path_.states.end(), [&](const Link& state) {
    return play_.hides_state_from(seat, chain_[state.to]);
  });
}

void Deviations::add_gains(DeviationFigures& figures, std::size_t seat, double discount,
                           const std::vector<Forcing>& forced) const {
  const std::vector<double>& payoffs = tables_.game.payoffs[seat];
  const std::vector<double> values = discounted_values(chain_, payoffs, discount);
  const double margin = tables_.seats[seat].tie_margin() / (1 - discount);
  const auto gain = [&](std::uint32_t state, std::span<const Step> steps) {
    const double more =
        expected(steps, payoffs) + discount * expected_next(steps, values) - values[state];
    return more > margin ? more : 0;
  };
  if (!forced.empty()) figures.unprofitable = 0;
  for (const Forcing& one : forced) {
    if (gain(one.state, one.steps) == 0) figures.unprofitable += one.share;
  }
  if (hidden_from(seat)) return;
  figures.greatest_gain = 0;
  for (std::size_t place = 0; place < path_.states.size(); ++place) {
    for (std::uint32_t action = 0; action < tables_.seats[seat].actions; ++action) {
      figures.greatest_gain = std::max(
          figures.greatest_gain, gain(path_.states[place].to, deviation(seat, place, action)));
    }
  }
}

void Deviations::add_ending(DeviationFigures& figures, std::size_t seat,
                            const std::vector<Forcing>& forced) const {
  const auto afterwards = [&](const std::vector<double>& by_state) {
    double mean = 0;
    for (const Forcing& one : forced) mean += one.share * expected_next(one.steps, by_state);
    return mean;
  };
  std::vector<double> payoffs(chain_.size());
  for (std::size_t state = 0; state < chain_.size(); ++state) {
    payoffs[state] = expected(chain_[state], tables_.game.payoffs[seat]);
  }
  figures.payoff_after = afterwards(long_run_.means(payoffs));
  if (std::isnan(path_.cycle_length)) return;
  std::vector<double> on_path(chain_.size());
  for (const Link& state : path_.states) on_path[state.to] = 1;
  figures.returns = afterwards(long_run_.means(on_path));
  figures.rounds_to_settle = 1 + afterwards(long_run_.rounds_to_settle());
}

/// By `state * seats + seat`: the mean action in the round after a move that is forced there.
std::vector<double> Deviations::actions_after(const std::vector<Forcing>& forced) const {
  const std::size_t seats = tables_.seats.size();
  std::vector<RoundMeans> means(chain_.size() * seats);
  std::vector<double> answers(means.size());
  for (std::size_t state = 1; state < chain_.size(); ++state) {
    for (const Step& step : chain_[state]) {
      add_event(std::span(means).subspan(state * seats, seats), tables_, step.event, step.chance);
    }
  }
  for (const Forcing& one : forced) {
    for (const Step& step : one.steps) {
      for (std::size_t of = 0; of < seats; ++of) {
        answers[one.state * seats + of] += step.chance * means[step.to * seats + of].action;
      }
    }
  }
  return answers;
}

// The round before is a step of the path into a state from which a move is forced.
void Deviations::add_round_before(DeviationFigures& figures, std::size_t seat,
                                  const std::vector<Forcing>& forced) const {
  const std::size_t seats = tables_.seats.size();
  const std::vector<double> answers = actions_after(forced);
  double total = 0;
  for (const Link& state : path_.states) total += play_.moves_in(state.to, seat) ? state.chance : 0;
  figures.rival_change = 0;
  for (const Link& state : path_.states) {
    for (const Step& step : chain_[state.to]) {
      if (!play_.moves_in(step.to, seat)) continue;
      const double chance = state.chance * step.chance / total;
      add_event(std::span(figures.response).first(seats), tables_, step.event, chance);
      for (std::size_t rival = 0; rival < seats; ++rival) {
        if (rival == seat) continue;
        const double before = tables_.seats[rival].value[tables_.seats[rival].action[step.event]];
        const double change = before > 0 ? answers[step.to * seats + rival] / before - 1 : NAN;
        figures.rival_change += chance * change / static_cast<double>(seats - 1);
      }
    }
  }
}

void Deviations::add_rounds_after(DeviationFigures& figures,
                                  const std::vector<Forcing>& forced) const {
  const std::size_t seats = tables_.seats.size();
  std::span<RoundMeans> rounds = std::span(figures.response).subspan(seats);
  // The chance of each state after the round, and the states in which that is above 0.
  std::vector<double> chances(chain_.size());
  std::vector<std::uint32_t> reached;
  const auto take = [&](std::span<const Step> steps, double share) {
    for (const Step& step : steps) {
      const double chance = share * step.chance;
      if (chance == 0) continue;
      add_event(rounds.first(seats), tables_, step.event, chance);
      if (chances[step.to] == 0) reached.push_back(step.to);
      chances[step.to] += chance;
    }
  };
  for (const Forcing& one : forced) take(one.steps, one.share);
  std::vector<Link> now;
  for (rounds = rounds.subspan(seats); !rounds.empty(); rounds = rounds.subspan(seats)) {
    now.clear();
    for (const std::uint32_t state : reached) now.push_back({state, chances[state]});
    for (const Link& state : now) chances[state.to] = 0;
    reached.clear();
    for (const Link& state : now) take(chain_[state.to], state.chance);
  }
}

}  // namespace tourney::host
