#include "spec/games/stochastic_games.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <utility>

#include "model/error.hpp"
#include "spec/games/game_builders.hpp"
#include "spec/games/markets.hpp"

namespace tourney::host {
namespace {

using namespace builders;

/// The seats move one after another, and each round pays for the moves that then stand.
Game in_turns(const Game& plain) {
  Game game = plain;
  const auto seats = static_cast<std::uint32_t>(plain.seats());
  for (std::uint32_t seat = 0; seat < seats; ++seat) {
    if (seat > 0) append_payoffs(game, plain);
    game.states.push_back({fmt::format("turn-{}", seat), 1U << seat});
    game.next.resize(game.next.size() + plain.outcomes(), {{(seat + 1) % seats, 1}});
  }
  return game;
}

Game two_donations(const Values& v) {
  const double cost = v[2].real;
  const auto donation = [&](double benefit) {
    return Game::dilemma(rounded_payoff(benefit - cost), 0 - cost, benefit, 0);
  };
  Game game = donation(v[0].real);
  append_payoffs(game, donation(v[1].real));
  game.states = {{"rich", 3}, {"poor", 3}};
  for (std::size_t state = 0; state < 2; ++state) {
    for (const double rich : {v[3].real, v[4].real, v[4].real, v[5].real}) {
      std::vector<Transition>& next = game.next.emplace_back();
      if (rich > 0) next.push_back({0, rich});
      if (rich < 1) next.push_back({1, 1 - rich});
    }
  }
  return game;
}

/// Every seat sees the price. `prices` is by event.
void signal_prices(Game& game, std::vector<double> prices) {
  for (double& price : prices) price = std::round(price * 1e4) / 1e4;
  const std::set<double> distinct(prices.begin(), prices.end());
  if (distinct.size() > limits::signals) {
    throw SpecError(fmt::format("it has {} different prices, and the limit of signals is {}",
                                distinct.size(), limits::signals));
  }
  Signals signals;
  for (const double price : distinct) signals.names.push_back(fmt::format("{}", price));
  for (const double price : prices) {
    signals.by_event.push_back(
        static_cast<std::uint8_t>(std::distance(distinct.begin(), distinct.find(price))));
  }
  game.signals.assign(game.seats(), signals);
}

Game cournot_with_shocks(const Values& v) {
  const double shock = v.back().real;
  CournotMarket market(v);
  // The benchmarks of profit gain are those of the mean demand.
  Game game = market.game();
  std::vector<double> intercepts{market.intercept};
  if (shock > 0) {
    game.shocks = {{"low", 0.5}, {"high", 0.5}};
    intercepts = {market.intercept - shock, market.intercept + shock};
  }
  game.payoffs.assign(game.seats(), {});
  std::vector<double> prices;
  JointAction moves(game.seats());
  for (const double intercept : intercepts) {
    market.intercept = intercept;
    const Game part = market.game();
    append_payoffs(game, part);
    for (std::size_t outcome = 0; outcome < part.outcomes(); ++outcome) {
      for (std::size_t seat = 0; seat < moves.size(); ++seat) {
        moves[seat] = part.action_of(outcome, seat);
      }
      prices.push_back(market.price(moves));
    }
  }
  signal_prices(game, std::move(prices));
  return game;
}

}  // namespace

std::vector<NamedGame> stochastic_games() {
  std::vector<ParameterInfo> shocked = CournotMarket::parameters();
  shocked.push_back(
      real("shock", 10, "The intercept is this much lower or higher, with even chances.", 0, 1e6));
  return {
      {"alternating-dilemma",
       "A prisoner's dilemma in which the two take turns, and each move stands for two rounds.",
       dilemma_parameters(3, 0, 5, 1), [](const Values& v) { return in_turns(dilemma_game(v)); }},
      {"two-donations",
       "Cooperation leads to the richer of two donation games, as in Hilbe and others (2018).",
       {real("rich_benefit", 2, "What C gives in the rich state.", -1e6, 1e6),
        real("poor_benefit", 1.2, "What C gives in the poor state.", -1e6, 1e6),
        real("cost", 1, "What C pays.", -1e6, 1e6),
        real("rich_after_cc", 1, "The chance of the rich state after both played C.", 0, 1),
        real("rich_after_cd", 0, "The chance of the rich state after just one played C.", 0, 1),
        real("rich_after_dd", 0, "The chance of the rich state after both played D.", 0, 1)},
       two_donations},
      {"alternating-bertrand", "Firms set prices for one product in turn, as in Klein (2021).",
       plain_bertrand_parameters(7, 0, 1, 0, 1),
       [](const Values& v) { return in_turns(plain_bertrand(v)); }},
      {"cournot-shocks",
       "Cournot with random demand, where firms see the price and not each other's quantities, "
       "as in Calvano and others (2021).",
       shocked, cournot_with_shocks}};
}

}  // namespace tourney::host
