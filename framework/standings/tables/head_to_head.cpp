#include "standings/tables/head_to_head.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/suite.hpp"
#include "output/game_table.hpp"
#include "output/listing.hpp"
#include "output/text_table.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

constexpr auto left = TextTable::Align::left;
constexpr std::size_t widest_matrix = 14;
constexpr std::size_t longest_list = 30;

using Payoffs = std::map<std::pair<std::uint32_t, std::uint32_t>, double>;

void add_payoffs(Payoffs& payoffs, const Tournament& tournament, const Tallies& tallies,
                 double weight) {
  const Figures figures(tournament.rules);
  PlayedPairings(tournament, tallies).each_pairing([&](const PlayedPairing& played) {
    const Tally tally = Tally::decode(*played.tally);
    played.each_side([&](std::size_t seat, Seats seats) {
      payoffs[{played.pairing[seat], played.pairing[1 - seat]}] +=
          weight * played.weight * figures.mean(tally, seats, Measure::payoff);
    });
  });
}

/// The spec has one tournament, or one suite.
void print_matrix(std::FILE* out, const Spec& spec, const Results& results,
                  const Standings& standings) {
  Payoffs payoffs;
  for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
    add_payoffs(payoffs, spec.tournaments[index], results.tallies[index],
                1 / static_cast<double>(spec.tournaments.size()));
  }
  const Tournament& tournament = spec.tournaments.front();
  const PlayedPairings pairings(tournament, results.tallies.front());
  std::vector<std::uint32_t> order;
  for (const Standing& standing : standings) order.push_back(standing.entrant);
  for (const std::uint32_t entrant : pairings.entrants()) {
    if (std::count(order.begin(), order.end(), entrant) == 0) order.push_back(entrant);
  }

  const auto letter = [](std::size_t place) {
    return std::string(1, static_cast<char>('a' + place));
  };
  std::vector<TextTable::Column> columns = {{""}, {"", left}};
  for (std::size_t place = 0; place < order.size(); ++place) columns.push_back({letter(place)});
  TextTable table(columns);
  // One digit fewer than the leaderboards keeps the table narrow.
  const double scale = 10 * largest_payoff(tournament.rules.game);
  for (std::size_t place = 0; place < order.size(); ++place) {
    std::vector<std::string> cells = {letter(place), (*tournament.entrants)[order[place]].name};
    for (const std::uint32_t opponent : order) {
      const auto cell = payoffs.find({order[place], opponent});
      cells.push_back(cell == payoffs.end() ? "." : rounded(cell->second, scale));
    }
    table.add(std::move(cells));
  }
  fmt::print(out, "\nHead to head: the row's payoff per round against the column{}\n",
             has_suite(spec)        ? ", over all games and seats"
             : any_asymmetric(spec) ? ", over its seats"
                                    : "");
  table.print(out);
}

void list_pairings(TextTable& table, const Tournament& tournament, const Tallies& tallies,
                   bool by_seat) {
  const Game& game = tournament.rules.game;
  SideReader reader(tournament.rules);
  const double scale = largest_payoff(game);
  PlayedPairings(tournament, tallies).each_pairing([&](const PlayedPairing& played) {
    const auto add_row = [&](std::size_t seat, Seats seats) {
      const Side& side = reader.side(played, seats);
      std::vector<std::string> cells = tournament.sweep_values;
      cells.insert(cells.end(),
                   {(*tournament.entrants)[played.pairing[seat]].name,
                    opponents(*tournament.entrants, played.pairing, seat),
                    by_seat ? std::to_string(seat) : "", rounded(side.payoff.mean, scale),
                    plus_minus(interval(side.payoff).ci95, scale),
                    rounded(side.final_payoff.mean, scale), rounded(side.conduct.cooperation, 1)});
      table.add(std::move(cells));
    };
    played.each_side(add_row, by_seat);
  });
}

void print_list(std::FILE* out, const Spec& spec, const Results& results) {
  const Game& game = spec.tournaments.front().rules.game;
  const bool by_seat = any_asymmetric(spec);
  TextTable table(with_sweep_keys(spec, {{"Player", left},
                                         {"Opponent", left},
                                         {by_seat ? "Seat" : ""},
                                         {"Payoff"},
                                         {"95%"},
                                         {"Final window"},
                                         {game.has_cooperation() ? "Cooperation" : ""}}));
  for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
    list_pairings(table, spec.tournaments[index], results.tallies[index], by_seat);
  }
  fmt::print(out, "\nHead to head, per round\n");
  table.print(out);
}

}  // namespace

void print_head_to_head(std::FILE* out, const Spec& spec, const Results& results,
                        const Standings& standings) {
  std::size_t played = 0;
  for (const auto& tallies : results.tallies) {
    for (std::size_t i = 0; i < tallies.size(); ++i) played += tallies.kind(i) != 0 ? 1 : 0;
  }
  if (played == 0) return;
  const Tournament& first = spec.tournaments.front();
  const Game& game = first.rules.game;
  const bool fits_matrix = sweep_points(spec).size() == 1 && game.seats() == 2 &&
                           first.entrants->size() <= widest_matrix + results.disqualified.size();
  const std::size_t rows = played * (first.entrants->size() == 1 ? 1 : 2);
  if (rows <= longest_list && !(fits_matrix && game.symmetric() && standings.size() > 1)) {
    print_list(out, spec, results);
  } else if (fits_matrix) {
    print_matrix(out, spec, results, standings);
  }
}

}  // namespace tourney::host
