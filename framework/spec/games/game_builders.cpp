#include "spec/games/game_builders.hpp"

#include <fmt/format.h>
#include <tourney/abi.h>

#include <algorithm>
#include <cmath>

#include "model/error.hpp"
#include "model/text/number.hpp"

namespace tourney::host::builders {

ParameterInfo real(const char* name, double fallback, const char* help, double minimum,
                   double maximum) {
  return {name, help, TOURNEY_REAL, false, {0, fallback, ""}, minimum, maximum, {}};
}

ParameterInfo count(const char* name, std::int64_t fallback, const char* help, double maximum) {
  return {name, help, TOURNEY_INTEGER, false, {fallback, 0, ""}, 2, maximum, {}};
}

std::vector<ParameterInfo> dilemma_parameters(double r, double s, double t, double p) {
  return {real("R", r, "The reward, when both play C."),
          real("S", s, "The sucker's payoff, for C against D."),
          real("T", t, "The temptation, for D against C."),
          real("P", p, "The punishment, when both play D.")};
}

Game dilemma_game(const Values& v) {
  return Game::dilemma(v[0].real, v[1].real, v[2].real, v[3].real);
}

void append_payoffs(Game& game, const Game& part) {
  for (std::size_t seat = 0; seat < game.seats(); ++seat) {
    const std::vector<double>& more = part.payoffs[seat];
    game.payoffs[seat].insert(game.payoffs[seat].end(), more.begin(), more.end());
  }
}

Game tabulate(std::size_t seats, const Names& actions,
              const std::function<double(std::size_t, const JointAction&)>& payoff) {
  const double outcomes = std::pow(actions.size(), seats);
  if (outcomes > limits::outcomes) {
    throw SpecError(fmt::format("it has {} joint actions, and the limit is {}", grouped(outcomes),
                                grouped(limits::outcomes)));
  }
  Game game{"", std::vector(seats, actions), std::vector<std::vector<double>>(seats)};
  JointAction moves(seats);
  for (std::size_t outcome = 0; outcome < static_cast<std::size_t>(outcomes); ++outcome) {
    for (std::size_t seat = 0; seat < seats; ++seat) moves[seat] = game.action_of(outcome, seat);
    for (std::size_t seat = 0; seat < seats; ++seat) {
      game.payoffs[seat].push_back(payoff(seat, moves));
    }
  }
  return game;
}

// Adding 0 turns -0 into 0.
double rounded_payoff(double payoff) { return std::round(payoff * 1e10) / 1e10 + 0.0; }

Grid::Grid(double lowest, double highest, std::int64_t size, const char* noun) {
  if (lowest >= highest) throw SpecError("`lowest` must be below `highest`");
  for (std::int64_t i = 0; i < size; ++i) {
    values.push_back(lowest + (highest - lowest) * i / (size - 1));
    names.push_back(fmt::format("{}", std::round(values.back() * 1e4) / 1e4));
  }
  if (std::adjacent_find(names.begin(), names.end()) != names.end()) {
    throw SpecError(fmt::format("its {} lie less than 0.0001 apart", noun));
  }
}

}  // namespace tourney::host::builders
