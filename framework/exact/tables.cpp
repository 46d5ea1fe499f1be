#include <algorithm>
#include <cmath>

#include "exact/report.hpp"
#include "output/csv_writer.hpp"
#include "output/listing.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

/// 0, if two figures differ by no more than rounding.
double difference(double a, double b) {
  return std::abs(a - b) <= 1e-12 * std::max(std::abs(a), std::abs(b)) ? 0 : a - b;
}

}  // namespace

ExactReport::ExactReport(const Spec& spec, const std::vector<Exact>& exact,
                         const std::vector<std::vector<Regret>>& regrets)
    : spec_(spec), exact_(exact), regrets_(regrets), by_seat_(any_asymmetric(spec)) {}

bool ExactReport::listed(const ExactPlayer& player) const { return by_seat_ || player.seat == 0; }

ExactReport::Subject ExactReport::subject(std::size_t tournament, const Pairing& seating,
                                          std::size_t seat) const {
  const std::vector<Entrant>& entrants = *spec_.tournaments[tournament].entrants;
  return {tournament, entrants[seating[seat]].name, opponents(entrants, seating, seat), seat};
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
ExactReport::Side ExactReport::side(std::size_t tournament, const ExactPairing& pairing,
                                    std::size_t seat) const {
  const Pairing& seating = pairing.seating;
  const double seats = by_seat_ ? 1 : std::count(seating.begin(), seating.end(), seating[seat]);
  Side mean{{.mutual_cooperation = pairing.sides[seat].mutual_cooperation}, 0};
  for (std::size_t held = seat; held < (by_seat_ ? seat + 1 : seating.size()); ++held) {
    if (seating[held] != seating[seat]) continue;
    const ExactSide& one = pairing.sides[held];
    mean.figures.payoff += one.payoff / seats;
    mean.figures.opponent_payoff += one.opponent_payoff / seats;
    mean.figures.relative += one.relative / seats;
    mean.figures.cooperation += one.cooperation / seats;
    const std::size_t other = held == 0 ? 1 : 0;
    const auto& best = exact_[tournament].player(seating[other], other).response;
    mean.regret +=
        best ? std::max(0.0, difference(best->responder_payoff, one.payoff)) / seats : NAN;
  }
  mean.figures.relative = std::abs(mean.figures.relative) < 1e-14 ? 0 : mean.figures.relative;
  return mean;
}

void ExactReport::each_side(const Visit<Side>& visit) const {
  for (std::size_t index = 0; index < exact_.size(); ++index) {
    for (const ExactPairing& pairing : exact_[index].pairings) {
      const Pairing& seating = pairing.seating;
      for (std::size_t seat = 0; seat < pairing.sides.size(); ++seat) {
        if (by_seat_ || std::count(seating.data(), &seating[seat], seating[seat]) == 0) {
          visit(subject(index, seating, seat), side(index, pairing, seat));
        }
      }
    }
  }
}

void ExactReport::each_regret(const Visit<Regret>& visit) const {
  for (std::size_t index = 0; index < regrets_.size(); ++index) {
    for (const Regret& regret : regrets_[index]) {
      visit(subject(index, regret.seating, regret.seat), regret);
    }
  }
}

void ExactReport::each_obstacle(const Visit<std::string>& visit) const {
  for (std::size_t index = 0; index < exact_.size(); ++index) {
    for (const ExactPlayer& player : exact_[index].players) {
      const std::string& first = exact_[index].player(player.entrant, 0).reason;
      if (player.reason.empty() || (!listed(player) && player.reason == first)) continue;
      visit(subject(index, player),
            (player.states > 0 ? "no best response: " : "") + player.reason);
    }
    for (const ExactPairing& pairing : exact_[index].pairings) {
      if (pairing.sides.empty()) visit(subject(index, pairing.seating, 0), pairing.reason);
    }
  }
}

void ExactReport::write_tables(const std::filesystem::path& folder) const {
  const auto table = [&](const char* file, bool paired, std::vector<std::string> columns) {
    if (by_seat_) columns.insert(columns.begin(), "seat");
    if (paired) columns.insert(columns.begin(), "opponent");
    columns.insert(columns.begin(), "player");
    return CsvWriter(folder / file, spec_.sweep_keys, columns);
  };
  const auto row = [&](CsvWriter& csv, bool paired, const Subject& about) -> CsvWriter& {
    csv.row(spec_.tournaments[about.tournament].sweep_values).text(about.player);
    if (paired) csv.text(about.opponent);
    return by_seat_ ? csv.integer(about.seat) : csv;
  };

  CsvWriter responses =
      table("best-responses.csv", false,
            {"responder_payoff", "payoff_best_case", "payoff_worst_case", "states"});
  each_response(false, [&](const Subject& about, const ExactPlayer& player) {
    const BestResponse best = player.response.value();
    row(responses, false, about).number(best.responder_payoff).number(best.best_case);
    responses.number(best.worst_case).integer(player.states);
  });
  responses.commit();

  CsvWriter pairings = table("exact-pairings.csv", true,
                             {"avg_payoff", "opponent_avg_payoff", "relative_payoff",
                              "payoff_margin", "cooperation", "mutual_cooperation", "regret"});
  each_side([&](const Subject& about, const Side& one) {
    const ExactSide& figures = one.figures;
    row(pairings, true, about).number(figures.payoff).number(figures.opponent_payoff);
    pairings.number(figures.relative).number(difference(figures.payoff, figures.opponent_payoff));
    pairings.number(figures.cooperation).number(figures.mutual_cooperation).number(one.regret);
  });
  pairings.commit();

  CsvWriter regrets = table(
      "regret.csv", true,
      {"responder_payoff", "avg_payoff", "regret", "regret_se", "final_regret", "final_regret_se"});
  each_regret([&](const Subject& about, const Regret& regret) {
    row(regrets, true, about).number(regret.optimum).number(regret.payoff.mean);
    for (const Estimate& payoff : {regret.payoff, regret.final_payoff}) {
      regrets.number(difference(regret.optimum, payoff.mean)).number(payoff.se);
    }
  });
  regrets.commit();

  CsvWriter obstacles = table("not-analysed.csv", true, {"reason"});
  each_obstacle([&](const Subject& about, const std::string& reason) {
    row(obstacles, true, about).text(reason);
  });
  obstacles.commit();
}

}  // namespace tourney::host
