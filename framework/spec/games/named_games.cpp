#include "spec/games/named_games.hpp"

#include <fmt/format.h>
#include <tourney/abi.h>

#include <algorithm>
#include <cmath>

#include "model/error.hpp"
#include "model/limits.hpp"
#include "model/names.hpp"
#include "model/number.hpp"
#include "spec/games/logit_market.hpp"

namespace tourney::host {
namespace {

using Names = std::vector<std::string>;
using Values = std::vector<Value>;
using JointAction = std::vector<std::size_t>;

ParameterInfo real(const char* name, double fallback, const char* help,
                   double minimum = -limits::largest_payoff,
                   double maximum = limits::largest_payoff) {
  return {name, help, TOURNEY_REAL, false, {0, fallback, ""}, minimum, maximum, {}};
}

ParameterInfo count(const char* name, std::int64_t fallback, const char* help, double maximum) {
  return {name, help, TOURNEY_INTEGER, false, {fallback, 0, ""}, 2, maximum, {}};
}

NamedGame dilemma(const char* id, const char* summary, double r, double s, double t, double p) {
  return {
      id,
      summary,
      {real("R", r, "The reward, when both play C."),
       real("S", s, "The sucker's payoff, for C against D."),
       real("T", t, "The temptation, for D against C."),
       real("P", p, "The punishment, when both play D.")},
      [](const Values& v) { return Game::dilemma(v[0].real, v[1].real, v[2].real, v[3].real); }};
}

/// `payoff` takes a seat and everyone's moves.
template <class Payoff>
Game tabulate(std::size_t seats, const Names& actions, Payoff payoff) {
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

Game bimatrix(const Names& actions, const std::vector<double>& row,
              const std::vector<double>& column) {
  return {"", {actions, actions}, {row, column}};
}

Game common_interest(const std::vector<double>& payoffs) {
  return bimatrix({"a", "b", "c"}, payoffs, payoffs);
}

Game rock_paper_scissors(double loss) {
  return bimatrix({"rock", "paper", "scissors"}, {0, loss, 1, 1, 0, loss, loss, 1, 0},
                  {0, 1, loss, loss, 0, 1, 1, loss, 0});
}

Game public_goods(const Values& v) {
  const std::size_t players = v[0].integer;
  const double multiplier = v[1].real;
  const double cost = v[2].real;
  return tabulate(players, {"C", "D"}, [&](std::size_t seat, const JointAction& moves) {
    const double pot = multiplier * cost * std::count(moves.begin(), moves.end(), 0);
    return (moves[seat] == 0 ? pot - cost * players : pot) / players;
  });
}

Game bertrand(const Values& v) {
  const LogitMarket market{static_cast<std::size_t>(v[0].integer), v[2].real, v[3].real, v[4].real,
                           v[5].real};
  const double nash = market.nash_price();
  const double gap = market.joint_profit_price() - nash;
  const double xi = v[6].real;
  std::vector<double> prices;
  Names names;
  for (std::int64_t i = 0; i < v[1].integer; ++i) {
    prices.push_back(nash - xi * gap + (1 + 2 * xi) * gap * i / (v[1].integer - 1));
    names.push_back(fmt::format("{:.4f}", prices.back()));
  }
  if (std::adjacent_find(names.begin(), names.end()) != names.end()) {
    throw SpecError("its prices lie less than 0.0001 apart");
  }
  return tabulate(market.firms, names, [&](std::size_t seat, const JointAction& moves) {
    std::vector<double> asked;
    for (const std::size_t move : moves) asked.push_back(prices[move]);
    const double profit = (asked[seat] - market.c) * market.demand(asked[seat], asked);
    // The last bits of exp differ between processors, and results must not.
    return std::round(profit * 1e10) / 1e10;
  });
}

}  // namespace

const std::vector<NamedGame>& named_games() {
  static const std::vector<NamedGame> games{
      dilemma("prisoners-dilemma", "Each gains by D, and both do better under C.", 3, 0, 5, 1),
      {"donation",
       "A prisoner's dilemma in which C pays a cost to give the other a benefit.",
       {real("benefit", 3, "What C gives."), real("cost", 1, "What C pays.")},
       [](const Values& v) {
         return Game::dilemma(v[0].real - v[1].real, 0 - v[1].real, v[0].real, 0);
       }},
      dilemma("stag-hunt", "C is best if the other plays C too, and D is safe.", 4, 0, 3, 2),
      dilemma("chicken", "D is best against C, and worst against D.", 3, 1, 4, 0),
      {"battle-of-the-sexes",
       "Both want to meet, the first at the opera and the second at the football.",
       {},
       [](const Values&) {
         return bimatrix({"opera", "football"}, {2, 0, 0, 1}, {1, 0, 0, 2});
       }},
      {"matching-pennies",
       "The first wins 1 from the second if the coins match, and loses 1 if not.",
       {},
       [](const Values&) {
         return bimatrix({"heads", "tails"}, {1, -1, -1, 1}, {-1, 1, 1, -1});
       }},
      {"rock-paper-scissors",
       "A win pays 1, a loss -1 and a tie 0.",
       {},
       [](const Values&) { return rock_paper_scissors(-1); }},
      {"shapley",
       "Rock-paper-scissors in which a loss pays 0, so that fictitious play cycles.",
       {},
       [](const Values&) { return rock_paper_scissors(0); }},
      {"climbing",
       "Claus and Boutilier's team game, whose best outcome lies between two losses.",
       {},
       [](const Values&) {
         return common_interest({11, -30, 0, -30, 7, 6, 0, 0, 5});
       }},
      {"penalty",
       "Claus and Boutilier's team game with two best outcomes, and a penalty for mixing them.",
       {real("k", -100, "The payoff for mixing them.")},
       [](const Values& v) {
         return common_interest({10, 0, v[0].real, 0, 2, 0, v[0].real, 0, 10});
       }},
      {"bertrand",
       "Firms set prices under logit demand, as in Calvano and others (2020).",
       {count("players", 2, "The number of firms.", limits::seats),
        count("prices", 15, "The number of evenly spaced prices.", limits::actions),
        real("a", 2, "The quality of each product.", -1000, 1000),
        real("a0", 0, "The quality of the outside good.", -1000, 1000),
        real("c", 1, "The marginal cost.", 0, 1000),
        real("mu", 0.25, "How much the products differ.", 0.001, 1000),
        real("xi", 0.1, "How far prices run past the Nash and joint-profit ones, in gaps.", 0, 10)},
       bertrand},
      {"public-goods",
       "Each C pays into a pot, which is multiplied and shared among all.",
       {count("players", 4, "The number of seats.", limits::seats),
        real("multiplier", 2, "A dilemma needs more than 1 and less than the players.", 0, 1e6),
        real("cost", 1, "What C pays.")},
       public_goods}};
  return games;
}

const NamedGame* find_named_game(std::string name) {
  std::erase(name, '\'');  // Prose writes "prisoner's dilemma".
  for (const NamedGame& game : named_games()) {
    if (normalised(game.id) == normalised(name)) return &game;
  }
  return nullptr;
}

}  // namespace tourney::host
