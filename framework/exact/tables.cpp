#include <algorithm>
#include <bit>
#include <cmath>

#include "exact/report.hpp"
#include "model/seats.hpp"
#include "output/listing.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

/// 0, if two figures differ by no more than rounding.
double difference(double a, double b) {
  return std::abs(a - b) <= 1e-12 * std::max(std::abs(a), std::abs(b)) ? 0 : a - b;
}

void response_columns(Cells& cells, const ExactPlayer& player) {
  const BestResponse best = player.response.value_or(BestResponse{});
  cells.number("responder_payoff", best.responder_payoff);
  cells.number("payoff_best_case", best.best_case);
  cells.number("payoff_worst_case", best.worst_case);
  cells.integer("states", player.states);
}

void pairing_columns(Cells& cells, const ExactRow& row) {
  const ExactSide& figures = row.figures;
  cells.number("avg_payoff", figures.payoff);
  cells.number("opponent_avg_payoff", figures.opponent_payoff);
  cells.number("relative_payoff", figures.relative);
  cells.number("payoff_margin", difference(figures.payoff, figures.opponent_payoff));
  cells.number("cooperation", figures.cooperation);
  cells.number("mutual_cooperation", figures.mutual_cooperation);
  cells.number("regret", row.regret);
}

void state_columns(Cells& cells, const StateShare& row) {
  cells.text("state", row.state);
  cells.number("share", row.share);
}

void regret_columns(Cells& cells, const Regret& row) {
  cells.number("responder_payoff", row.optimum);
  cells.number("avg_payoff", row.payoff.mean);
  cells.number("regret", difference(row.optimum, row.payoff.mean));
  cells.number("regret_se", row.payoff.se);
  cells.number("final_regret", difference(row.optimum, row.final_payoff.mean));
  cells.number("final_regret_se", row.final_payoff.se);
}

void not_analysed_columns(Cells& cells, const std::string& reason) { cells.text("reason", reason); }

}  // namespace

const Table<ExactPlayer> responses_table(
    "best-responses.csv", response_columns, RowKey::player,
    {.orders = {{"payoff_worst_case", true}, {"payoff_best_case", true}},
     .histograms = {"responder_payoff", "payoff_best_case", "payoff_worst_case"}});
const Table<ExactRow> exact_pairings_table("exact-pairings.csv", pairing_columns, RowKey::side);
const Table<StateShare> exact_states_table("exact-states.csv", state_columns, RowKey::side);
const Table<Regret> regret_table("regret.csv", regret_columns, RowKey::side);
const Table<std::string> not_analysed_table("not-analysed.csv", not_analysed_columns, RowKey::side);

ExactReport::ExactReport(const Spec& spec, const std::vector<Exact>& exact,
                         const std::vector<std::vector<Regret>>& regrets)
    : spec_(spec), exact_(exact), regrets_(regrets), by_seat_(any_asymmetric(spec)) {}

bool ExactReport::listed(const ExactPlayer& player) const { return by_seat_ || player.seat == 0; }

bool ExactReport::listed(const Pairing& members, std::size_t seat) const {
  return by_seat_ || is_first_seat(members, seat);
}

ExactReport::Subject ExactReport::subject(std::size_t tournament, const Pairing& members,
                                          std::size_t seat) const {
  const std::vector<Entrant>& entrants = *spec_.tournaments[tournament].entrants;
  return {tournament, entrants[members[seat]].name, opponents(entrants, members, seat), seat};
}

ExactReport::Subject ExactReport::subject(std::size_t tournament, const ExactPlayer& player) const {
  return {tournament, (*spec_.tournaments[tournament].entrants)[player.entrant].name, "",
          player.seat};
}

void ExactReport::each_response(bool best_first, const Visit<ExactPlayer>& visit) const {
  for (std::size_t index = 0; index < exact_.size(); ++index) {
    const std::vector<ExactPlayer>& players = exact_[index].players;
    const auto figure = [&](std::size_t i) {
      const auto& response = players[i].response;
      return best_first && response ? response->worst_case : 0;
    };
    for (const std::size_t i : falling_order(players.size(), figure)) {
      if (players[i].response && listed(players[i])) visit(subject(index, players[i]), players[i]);
    }
  }
}

/// Unless rows go by seat, an entrant in several seats has their mean.
ExactRow ExactReport::side(std::size_t tournament, const ExactPairing& pairing,
                           std::size_t seat) const {
  const Pairing& members = pairing.members;
  const Seats held_seats = by_seat_ ? 1U << seat : seats_held(members, seat);
  const double seats = std::popcount(held_seats);
  const Tournament& own = spec_.tournaments[tournament];
  const bool comparable = has_responder_noise(own.rules, (*own.entrants)[members[seat]].noise);
  ExactRow mean{{.mutual_cooperation = pairing.sides[seat].mutual_cooperation}, 0};
  for (std::size_t held = seat; held < members.size(); ++held) {
    if ((held_seats >> held & 1U) == 0) continue;
    const ExactSide& one = pairing.sides[held];
    mean.figures.payoff += one.payoff / seats;
    mean.figures.opponent_payoff += one.opponent_payoff / seats;
    mean.figures.relative += one.relative / seats;
    mean.figures.cooperation += one.cooperation / seats;
    const std::size_t other = held == 0 ? 1 : 0;
    const auto& best = exact_[tournament].player(members[other], other).response;
    mean.regret += best && comparable
                       ? std::max(0.0, difference(best->responder_payoff, one.payoff)) / seats
                       : NAN;
  }
  mean.figures.relative = std::abs(mean.figures.relative) < 1e-14 ? 0 : mean.figures.relative;
  return mean;
}

void ExactReport::each_side(const Visit<ExactRow>& visit) const {
  for (std::size_t index = 0; index < exact_.size(); ++index) {
    for (const ExactPairing& pairing : exact_[index].pairings) {
      const Pairing& members = pairing.members;
      for (std::size_t seat = 0; seat < pairing.sides.size(); ++seat) {
        if (listed(members, seat)) {
          visit(subject(index, members, seat), side(index, pairing, seat));
        }
      }
    }
  }
}

void ExactReport::each_state(const Visit<StateShare>& visit) const {
  for (std::size_t index = 0; index < exact_.size(); ++index) {
    const std::vector<GameState>& states = spec_.tournaments[index].rules.game.states;
    if (states.empty()) continue;
    for (const ExactPairing& pairing : exact_[index].pairings) {
      for (std::size_t seat = 0; seat < pairing.sides.size(); ++seat) {
        if (!listed(pairing.members, seat)) continue;
        const Subject about = subject(index, pairing.members, seat);
        for (std::size_t state = 0; state < states.size(); ++state) {
          visit(about, {states[state].name, pairing.state_shares[state]});
        }
      }
    }
  }
}

void ExactReport::each_regret(const Visit<Regret>& visit) const {
  for (std::size_t index = 0; index < regrets_.size(); ++index) {
    for (const Regret& regret : regrets_[index]) {
      visit(subject(index, regret.pairing, regret.seat), regret);
    }
  }
}

void ExactReport::each_not_analysed(const Visit<std::string>& visit) const {
  for (std::size_t index = 0; index < exact_.size(); ++index) {
    for (const ExactPlayer& player : exact_[index].players) {
      const std::string& first = exact_[index].player(player.entrant, 0).reason;
      if (player.reason.empty() || (!listed(player) && player.reason == first)) continue;
      visit(subject(index, player),
            (player.states > 0 ? "no best response: " : "") + player.reason);
    }
    for (const ExactPairing& pairing : exact_[index].pairings) {
      if (pairing.sides.empty()) visit(subject(index, pairing.members, 0), pairing.reason);
    }
  }
}

void ExactReport::write_tables(const std::filesystem::path& folder) const {
  // `each_row` takes the function to call on each row.
  const auto write = [&](const auto& table, const auto& each_row) {
    TableWriter csv(folder, spec_, table);
    std::string line;
    each_row([&](const Subject& about, const auto& row) {
      line.clear();
      Cells key(line, {.seat = by_seat_});
      add_key(key, table.key, csv_cell(about.player), csv_cell(about.opponent), about.seat);
      table.append(line, row);
      csv.start(spec_.tournaments[about.tournament].sweep_values);
      csv.row(line);
    });
    csv.commit();
  };
  write(responses_table, [&](const auto& visit) { each_response(false, visit); });
  write(exact_pairings_table, [&](const auto& visit) { each_side(visit); });
  if (std::any_of(spec_.tournaments.begin(), spec_.tournaments.end(),
                  [](const Tournament& one) { return !one.rules.game.states.empty(); })) {
    write(exact_states_table, [&](const auto& visit) { each_state(visit); });
  }
  write(regret_table, [&](const auto& visit) { each_regret(visit); });
  write(not_analysed_table, [&](const auto& visit) { each_not_analysed(visit); });
}

}  // namespace tourney::host
