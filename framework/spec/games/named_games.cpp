#include "spec/games/named_games.hpp"

#include <algorithm>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "spec/games/game_builders.hpp"
#include "spec/games/markets.hpp"
#include "spec/games/stochastic_games.hpp"

namespace tourney::host {
namespace {

using namespace builders;

NamedGame dilemma(const char* id, const char* summary, double r, double s, double t, double p) {
  return {id, summary, dilemma_parameters(r, s, t, p), dilemma_game};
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

std::vector<NamedGame> table_games() {
  return {dilemma("prisoners-dilemma",
                  "Each player earns more by D whatever the other does, yet both earn more from CC "
                  "than from DD.",
                  3, 0, 5, 1),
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
           "Rock-paper-scissors in which a loss pays the same as a tie, so that fictitious play "
           "cycles.",
           {},
           [](const Values&) { return rock_paper_scissors(0); }},
          {"climbing",
           "Claus and Boutilier's team game, in which narrowly missing the best outcome brings a "
           "heavy loss.",
           {},
           [](const Values&) {
             return common_interest({11, -30, 0, -30, 7, 6, 0, 0, 5});
           }},
          {"penalty",
           "Claus and Boutilier's team game with two best outcomes, and a penalty for mixing them.",
           {real("k", -100, "The payoff when the players aim for different best outcomes.")},
           [](const Values& v) {
             return common_interest({10, 0, v[0].real, 0, 2, 0, v[0].real, 0, 10});
           }},
          {"public-goods",
           "Each C pays into a pot, which is multiplied and shared among all.",
           {count("players", 4, "The number of seats.", limits::seats),
            real("multiplier", 2,
                 "The factor on the pot. The game is a dilemma if it is above 1 and below the "
                 "number of players.",
                 0, 1e6),
            real("cost", 1, "What C pays.")},
           public_goods}};
}

}  // namespace

const std::vector<NamedGame>& named_games() {
  static const std::vector<NamedGame> games = [] {
    std::vector<NamedGame> all;
    for (const auto& list : {table_games(), market_games(), stochastic_games()}) {
      all.insert(all.end(), list.begin(), list.end());
    }
    return all;
  }();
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
