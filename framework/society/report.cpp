#include "society/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "output/interval_columns.hpp"
#include "output/listing.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

template <bool by_type>
void summary_columns(Cells& cells, const TypeFigures& type) {
  if (by_type) cells.player("player", type.name);
  cells.integer("members", type.members);
  add_interval(cells, "avg_payoff", type.whole.payoff);
  add_interval(cells, "cooperation", type.whole.cooperation);
  add_interval(cells, "final_avg_payoff", type.final_window.payoff);
  add_interval(cells, "final_cooperation", type.final_window.cooperation);
}

struct CurveRow {
  std::string_view player;
  std::uint64_t meeting = 0;
  AgentFigures figures;
};

void curve_columns(Cells& cells, const CurveRow& row) {
  cells.player("player", row.player);
  cells.integer("meeting", row.meeting);
  add_interval(cells, "avg_payoff", row.figures.payoff);
  add_interval(cells, "cooperation", row.figures.cooperation);
}

const Table<TypeFigures> types_table("society.csv", summary_columns<true>);
const Table<TypeFigures> totals_table("society-totals.csv", summary_columns<false>);
const Table<CurveRow> curves_table("society-curves.csv", curve_columns);

std::vector<std::size_t> by_payoff(const SocietyFigures& society) {
  return falling_order(society.types.size(), [&](std::size_t type) {
    const double payoff = society.types[type].whole.payoff.mean;
    return std::isnan(payoff) ? -INFINITY : payoff;
  });
}

std::vector<std::string> cells_of(const TypeFigures& type, double scale) {
  return {
      type.name.empty() ? "(all agents)" : type.name, std::to_string(type.members),
      with_error(type.whole.payoff, scale),           with_error(type.whole.cooperation, 1),
      with_error(type.final_window.payoff, scale),    with_error(type.final_window.cooperation, 1)};
}

}  // namespace

TableSchemas society_tables() { return {&types_table, &totals_table, &curves_table}; }

void write_societies(const std::filesystem::path& folder, const Spec& spec,
                     const std::vector<SocietyFigures>& all) {
  TableWriter types(folder, spec, types_table);
  TableWriter totals(folder, spec, totals_table);
  TableWriter curves(folder, spec, curves_table);
  std::vector<const LatticePictures*> lattices;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Tournament& tournament = spec.tournaments[index];
    for (TableWriter* csv : {&types, &totals, &curves}) csv->start(tournament.sweep_values);
    totals.row(totals_table.cells(all[index].everyone));
    for (const std::size_t number : by_payoff(all[index])) {
      const TypeFigures& type = all[index].types[number];
      types.row(types_table.cells(type));
      for (std::size_t period = 0; period < type.curve.size(); ++period) {
        curves.row(curves_table.cells(
            {type.name, period_end(tournament.rules, period), type.curve[period]}));
      }
    }
    lattices.push_back(&all[index].lattice);
  }
  for (TableWriter* csv : {&types, &totals, &curves}) csv->commit();
  write_lattices(folder, spec, lattices);
}

void print_societies(std::FILE* out, const Spec& spec, const std::vector<SocietyFigures>& all) {
  const auto any = [&](auto test) {
    return std::any_of(spec.tournaments.begin(), spec.tournaments.end(), test);
  };
  const std::string first = society_of(spec.tournaments.front());
  if (!any([&](const Tournament& other) { return society_of(other) != first; })) {
    fmt::print(out, "{}\n", first);
  }
  const bool cooperation =
      any([](const Tournament& one) { return one.rules.game.has_cooperation(); });
  Listing listing(spec, "Each type's mean per round, over all meetings and over the final ones:",
                  types_table.file,
                  {{"Player", TextTable::Align::left},
                   {"Agents"},
                   {"Payoff"},
                   {cooperation ? "Cooperation" : ""},
                   {"Final payoff"},
                   {cooperation ? "Final cooperation" : ""}});
  for (std::size_t index = 0; index < all.size(); ++index) {
    const double scale = listing.payoff_scale();
    for (const std::size_t type : by_payoff(all[index])) {
      listing.add(index, [&] { return cells_of(all[index].types[type], scale); });
    }
    if (all.size() > 1 || all[index].types.size() == 1) continue;
    listing.add(index, [&] { return cells_of(all[index].everyone, scale); });
  }
  listing.print(out);
  fmt::print(out, "\n± is the 95% interval, over independent societies.\n");
}

std::string society_of(const Tournament& tournament) {
  constexpr std::array places{"well mixed",        "on a cycle",        "on a star",
                              "on a lattice",      "in a small world",  "on a scale-free graph",
                              "on a random graph", "on the given graph"};
  const Society& society = tournament.rules.society;
  return fmt::format("{} {}, {}", counted(society.agents(), "agent"),
                     places.at(static_cast<std::size_t>(society.network.shape)),
                     society.all_neighbours ? "each against all its neighbours" : "in pairs");
}

}  // namespace tourney::host
