#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exact/report.hpp"
#include "output/listing.hpp"

namespace tourney::host {
namespace {

using Texts = std::vector<std::string>;
constexpr auto left = TextTable::Align::left;

/// Whether the moves affect the next state. If not, as when the states only say whose turn it is,
/// all pairings have the same shares of the states.
bool moves_steer_state(const Game& game) {
  for (std::size_t event = 0; event < game.next.size(); ++event) {
    if (game.next[event] != game.next[event - game.outcome_of(event)]) return true;
  }
  return false;
}

}  // namespace

std::string ExactReport::player_label(const Subject& subject) const {
  return by_seat_ ? fmt::format("{} (seat {})", subject.player, subject.seat) : subject.player;
}

void ExactReport::print_responses(std::FILE* out) const {
  Listing listing(spec_,
                  "What a best response earns against each player, and what the player then earns:",
                  responses_table.file,
                  {{"Player", left}, {"States"}, {"Responder"}, {"Player, at worst"}, {"at best"}});
  const double scale = listing.payoff_scale();
  each_response(true, [&](const Subject& about, const ExactPlayer& player) {
    listing.add(about.tournament, [&] {
      const BestResponse best = player.response.value();
      return Texts{player_label(about), std::to_string(player.states),
                   rounded(best.responder_payoff, scale), rounded(best.worst_case, scale),
                   rounded(best.best_case, scale)};
    });
  });
  listing.print(out);
}

void ExactReport::print_pairings(std::FILE* out) const {
  constexpr std::size_t widest = 10;
  const Tournament& first = spec_.tournaments.front();
  bool square = exact_.size() == 1 && !by_seat_ && first.rules.game.seats() == 2;
  Texts names;
  std::vector<Texts> cells(widest, Texts(widest));
  const auto place = [&](const std::string& name) {
    const std::size_t index = std::find(names.begin(), names.end(), name) - names.begin();
    if (index == names.size()) names.push_back(name);
    square = square && index < widest;
    return index;
  };
  Listing listing(spec_, "Exact payoffs per round:", exact_pairings_table.file,
                  {{"Player", left}, {"Opponent", left}, {"Payoff"}, {"Opponent's"}});
  const double scale = listing.payoff_scale();
  each_side([&](const Subject& about, const ExactRow& one) {
    listing.add(about.tournament, [&] {
      return Texts{player_label(about), about.opponent, rounded(one.figures.payoff, scale),
                   rounded(one.figures.opponent_payoff, scale)};
    });
    if (!square) return;
    const std::size_t row = place(about.player);
    const std::size_t column = place(about.opponent);
    if (square) cells[row][column] = rounded(one.figures.payoff, scale);
  });
  if (!square || names.empty()) return listing.print(out);

  std::vector<TextTable::Column> columns{{""}, {"Player", left}};
  for (std::size_t i = 1; i <= names.size(); ++i) columns.push_back({std::to_string(i)});
  TextTable table(columns);
  for (std::size_t i = 0; i < names.size(); ++i) {
    cells[i].resize(names.size());
    cells[i].insert(cells[i].begin(), {std::to_string(i + 1), names[i]});
    table.add(cells[i]);
  }
  fmt::print(out, "\nExact payoffs per round, row against column:\n");
  table.print(out);
}

void ExactReport::print_states(std::FILE* out) const {
  Listing listing(spec_, "The exact share of the rounds in each state:", exact_states_table.file,
                  {{"Player", left}, {"Opponent", left}, {"State", left}, {"Share"}});
  each_state([&](const Subject& about, const StateShare& one) {
    listing.add(about.tournament, [&] {
      return Texts{player_label(about), about.opponent, one.state, rounded(one.share, 1)};
    });
  });
  listing.print(out);
}

void ExactReport::print_regrets(std::FILE* out) const {
  Listing listing(spec_, "Regret: the best response's payoff, less the payoff in played matches:",
                  regret_table.file,
                  {{"Player", left}, {"Opponent", left}, {"Regret"}, {"s.e."}, {"Final window"}});
  const double scale = listing.payoff_scale();
  each_regret([&](const Subject& about, const Regret& regret) {
    listing.add(about.tournament, [&] {
      return Texts{player_label(about), about.opponent,
                   rounded(regret.optimum - regret.payoff.mean, scale),
                   rounded(regret.payoff.se.value_or(NAN), scale),
                   rounded(regret.optimum - regret.final_payoff.mean, scale)};
    });
  });
  listing.print(out);
}

void ExactReport::print_not_analysed(std::FILE* out) const {
  Listing listing(spec_, "Not analysed:", not_analysed_table.file,
                  {{"Player", left}, {"Why", left}});
  each_not_analysed([&](const Subject& about, const std::string& reason) {
    listing.add(about.tournament, [&] {
      return Texts{
          player_label(about) + (about.opponent.empty() ? "" : " against " + about.opponent),
          reason};
    });
  });
  listing.print(out);
}

void ExactReport::print(std::FILE* out) const {
  bool endless = false;
  bool ending = false;
  bool many_seats = false;
  bool steered = false;
  for (const Tournament& tournament : spec_.tournaments) {
    (tournament.rules.end_probability > 0 ? ending : endless) = true;
    steered = steered || moves_steer_state(tournament.rules.game);
    many_seats = many_seats || tournament.rules.game.seats() > 2;
  }
  print_responses(out);
  print_pairings(out);
  if (steered) print_states(out);
  print_regrets(out);
  print_not_analysed(out);
  fmt::print(out, "\n");
  if (endless) fmt::print(out, "Exact figures are for an endless match, whatever `rounds` is.\n");
  if (ending) {
    fmt::print(out,
               "With a random ending, exact figures are total payoff over total rounds, and ignore "
               "any cap on the length.\n");
  }
  if (many_seats) fmt::print(out, "Best responses and regret are given for games of two only.\n");
}

}  // namespace tourney::host
