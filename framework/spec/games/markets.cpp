#include "spec/games/markets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/error.hpp"
#include "spec/games/game_builders.hpp"
#include "spec/games/logit_market.hpp"

namespace tourney::host {
namespace {

using namespace builders;

constexpr double largest_amount = 1e6;

/// A market in which collusion gains nothing has no profit gain.
Game with_benchmarks(Game game, double competitive, double monopoly) {
  if (rounded_payoff(monopoly) <= rounded_payoff(competitive)) return game;
  game.competitive_payoffs.assign(game.seats(), rounded_payoff(competitive));
  game.monopoly_payoffs.assign(game.seats(), rounded_payoff(monopoly));
  return game;
}

/// A seat's part of a prize that goes in equal parts to those who played `winning`.
double share_of(std::size_t seat, const JointAction& moves, std::size_t winning) {
  return moves[seat] == winning ? 1.0 / std::count(moves.begin(), moves.end(), winning) : 0;
}

Game logit_bertrand(const Values& v) {
  const LogitMarket market{static_cast<std::size_t>(v[0].integer), v[2].real, v[3].real, v[4].real,
                           v[5].real};
  const double nash = market.nash_price();
  const double joint = market.joint_profit_price();
  const double gap = joint - nash;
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
  const auto profit = [&](double price, const std::vector<double>& asked) {
    return (price - market.c) * market.demand(price, asked);
  };
  Game game = tabulate(market.firms, names, [&](std::size_t seat, const JointAction& moves) {
    std::vector<double> asked;
    for (const std::size_t move : moves) asked.push_back(prices[move]);
    return rounded_payoff(profit(asked[seat], asked));
  });
  return with_benchmarks(std::move(game), profit(nash, std::vector(market.firms, nash)),
                         profit(joint, std::vector(market.firms, joint)));
}

/// The winner pays the bid of this rank, where 0 is the highest.
template <std::size_t paid_rank>
Game auction(const Values& v) {
  const std::size_t bidders = v[0].integer;
  const double lowest = v[2].real;
  const double highest = v[3].real;
  const double value = v[4].real;
  const Grid bids(lowest, highest, v[1].integer, "bids");
  Game game = tabulate(bidders, bids.names, [&](std::size_t seat, const JointAction& moves) {
    JointAction ranked = moves;
    std::sort(ranked.rbegin(), ranked.rend());
    const double surplus = value - bids.values[ranked[paid_rank]];
    return rounded_payoff(surplus * share_of(seat, moves, ranked.front()));
  });
  return with_benchmarks(std::move(game), (value - std::clamp(value, lowest, highest)) / bidders,
                         (value - lowest) / bidders);
}

ParameterInfo amount(const char* name, double fallback, const char* help) {
  return real(name, fallback, help, 0, largest_amount);
}

ParameterInfo firm_count() { return count("players", 2, "The number of firms.", limits::seats); }

}  // namespace

std::vector<ParameterInfo> plain_bertrand_parameters(std::int64_t prices, double lowest,
                                                     double highest, double cost, double slope) {
  return {firm_count(),
          count("prices", prices, "The number of evenly spaced prices.", limits::actions),
          amount("lowest", lowest, "The lowest price."),
          amount("highest", highest, "The highest price."),
          amount("cost", cost, "The marginal cost."),
          amount("slope", slope, "Demand is 1 - slope * price, and at least 0.")};
}

Game plain_bertrand(const Values& v) {
  const std::size_t firms = v[0].integer;
  const double lowest = v[2].real;
  const double highest = v[3].real;
  const double cost = v[4].real;
  const double slope = v[5].real;
  const Grid prices(lowest, highest, v[1].integer, "prices");
  const auto profit = [&](double price) {
    return (price - cost) * std::max(0.0, 1 - slope * price);
  };
  Game game = tabulate(firms, prices.names, [&](std::size_t seat, const JointAction& moves) {
    const std::size_t cheapest = *std::min_element(moves.begin(), moves.end());
    return rounded_payoff(profit(prices.values[cheapest]) * share_of(seat, moves, cheapest));
  });
  const double monopoly_price = slope > 0 ? (1 / slope + cost) / 2 : highest;
  return with_benchmarks(std::move(game), profit(std::clamp(cost, lowest, highest)) / firms,
                         profit(std::clamp(monopoly_price, lowest, highest)) / firms);
}

std::vector<ParameterInfo> CournotMarket::parameters() {
  return {firm_count(),
          count("quantities", 15, "The number of evenly spaced quantities.", limits::actions),
          amount("lowest", 70, "The lowest quantity."),
          amount("highest", 105, "The highest quantity."),
          amount("intercept", 300, "The price is intercept - slope * total, and at least 0."),
          real("slope", 1, "How fast the price falls.", 1 / largest_amount, largest_amount),
          amount("cost", 0, "The marginal cost.")};
}

CournotMarket::CournotMarket(const Values& v)
    : firms(v[0].integer),
      quantities(v[2].real, v[3].real, v[1].integer, "quantities"),
      intercept(v[4].real),
      slope(v[5].real),
      cost(v[6].real) {}

double CournotMarket::price(JointAction moves) const {
  // Summing in one order gives every seat the same bits.
  std::sort(moves.begin(), moves.end());
  double total = 0;
  for (const std::size_t move : moves) total += quantities.values[move];
  return std::max(0.0, intercept - slope * total);
}

Game CournotMarket::game() const {
  Game table = tabulate(firms, quantities.names, [&](std::size_t seat, const JointAction& moves) {
    return rounded_payoff(quantities.values[moves[seat]] * (price(moves) - cost));
  });
  const double margin = std::max(0.0, intercept - cost);
  const double surplus = margin * margin / slope;
  return with_benchmarks(std::move(table), surplus / ((firms + 1) * (firms + 1)),
                         surplus / (4 * firms));
}

std::vector<NamedGame> market_games() {
  const std::vector bidding{count("players", 2, "The number of bidders.", limits::seats),
                            count("bids", 19, "The number of evenly spaced bids.", limits::actions),
                            amount("lowest", 0.05, "The lowest bid."),
                            amount("highest", 0.95, "The highest bid."),
                            amount("value", 1, "What the good is worth to each bidder.")};
  return {
      {"bertrand",
       "Firms set prices under logit demand, as in Calvano and others (2020).",
       {firm_count(), count("prices", 15, "The number of evenly spaced prices.", limits::actions),
        real("a", 2, "The quality of each product.", -1000, 1000),
        real("a0", 0, "The quality of the outside good.", -1000, 1000),
        real("c", 1, "The marginal cost.", 0, 1000),
        real("mu", 0.25, "How much the products differ.", 0.001, 1000),
        real("xi", 0.1,
             "How far prices run past the Nash and joint-profit prices, as a share of the gap "
             "between those two.",
             0, 10)},
       logit_bertrand},
      {"plain-bertrand", "Firms set prices for one product, and the cheapest share all the demand.",
       plain_bertrand_parameters(100, 0.01, 10, 2, 0), plain_bertrand},
      {"cournot", "Firms set quantities, and the price falls with their total.",
       CournotMarket::parameters(), [](const Values& v) { return CournotMarket(v).game(); }},
      {"first-price-auction", "The highest bidder wins, and pays its bid.", bidding, auction<0>},
      {"second-price-auction", "The highest bidder wins, and pays the second highest bid.", bidding,
       auction<1>}};
}

}  // namespace tourney::host
