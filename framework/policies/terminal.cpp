#include "policies/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "output/interval_columns.hpp"
#include "policies/tables.hpp"

namespace tourney::host {
namespace {

using Texts = std::vector<std::string>;

Listing side_listing(const Spec& spec, const char* title, std::vector<TextTable::Column> columns) {
  columns.insert(columns.begin(),
                 {{"Player", TextTable::Align::left}, {"Opponent", TextTable::Align::left}});
  return {spec, title, policy_summary_table.file, std::move(columns)};
}

std::string percent(const Interval& share) {
  return std::isnan(share.mean) ? "" : fmt::format("{:.0f}%", 100 * share.mean);
}

}  // namespace

PolicyListings::PolicyListings(const Spec& spec)
    : by_gain_(std::none_of(
          spec.tournaments.begin(), spec.tournaments.end(),
          [](const Tournament& one) { return one.rules.game.monopoly_payoffs.empty(); })),
      frozen_(side_listing(
          spec, "Frozen policies (learning and exploration off), in the long run:",
          {{by_gain_ ? "Profit gain" : "Payoff"}, {"In cross-play"}, {"Regret"}, {"Equilibrium"}})),
      forced_(side_listing(
          spec, "After the player is forced to make one move, and then plays freely again:",
          {{"Move did not pay"},
           {"Rounds to a cycle of play"},
           {"Same cycle as before"},
           {"Payoff from then on"}})),
      incomplete_(side_listing(spec, "Figures that are left empty:",
                               {{"Repetitions"}, {"Why", TextTable::Align::left}})) {}

void PolicyListings::add(std::size_t tournament, const std::string& player,
                         const std::string& opponent, const SideSummary& side) {
  using F = PolicyFigures;
  const double scale = frozen_.payoff_scale();
  if (side.incomplete > 0) {
    incomplete_.add(tournament, [&] {
      return Texts{player, opponent, std::to_string(side.incomplete), side.first_reason};
    });
  }
  if (std::isnan(side.mean(&F::payoff).mean)) return;
  frozen_.add(tournament, [&] {
    const auto earned = [&](double F::*gain, double F::*payoff) {
      return with_error(side.mean(by_gain_ ? gain : payoff), by_gain_ ? 1 : scale);
    };
    return Texts{player,
                 opponent,
                 earned(&F::profit_gain, &F::payoff),
                 earned(&F::stranger_profit_gain, &F::stranger_payoff),
                 rounded(side.mean(&F::regret).mean, scale),
                 percent(side.mean(&F::equilibrium))};
  });
  if (side.response.empty()) return;
  ++forced_sides_;
  forced_.add(tournament, [&] {
    return Texts{player,
                 opponent,
                 percent(side.mean(&F::forced_unprofitable)),
                 rounded(side.mean(&F::forced_rounds).mean, 100),
                 percent(side.mean(&F::forced_returns)),
                 rounded(side.mean(&F::forced_payoff).mean, scale)};
  });
}

void PolicyListings::print(std::FILE* out) const {
  constexpr std::size_t most_forced_sides = 12;
  frozen_.print(out);
  if (forced_sides_ <= most_forced_sides) forced_.print(out);
  incomplete_.print(out);
}

}  // namespace tourney::host
