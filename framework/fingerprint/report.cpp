#include "fingerprint/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "output/text_table.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

struct PointRow {
  std::string_view player;
  double x = 0;
  double y = 0;
  Estimate payoff;
};

void point_columns(Cells& cells, const PointRow& row) {
  cells.player("player", row.player);
  cells.number("x", row.x);
  cells.number("y", row.y);
  cells.number("avg_payoff", row.payoff.mean);
  cells.number("avg_payoff_se", row.payoff.se, csv_only);
}

const Table<PointRow> points_table("fingerprint.csv", point_columns);

const std::string& name_of(const Spec& spec, const Fingerprint& fingerprint) {
  return (*spec.tournaments[fingerprint.tournament].entrants)[fingerprint.entrant].name;
}

}  // namespace

TableSchemas fingerprint_tables() { return {&points_table}; }

void write_fingerprints(const std::filesystem::path& folder, const Spec& spec, ProbeGrid grid,
                        const std::vector<Fingerprint>& fingerprints) {
  TableWriter csv(folder, spec, points_table);
  for (const Fingerprint& fingerprint : fingerprints) {
    csv.start(spec.tournaments[fingerprint.tournament].sweep_values);
    for (std::uint32_t point = 0; point < grid.points(); ++point) {
      csv.row(points_table.cells(
          {name_of(spec, fingerprint), grid.x(point), grid.y(point), fingerprint.payoffs[point]}));
    }
  }
  csv.commit();
}

void print_fingerprints(std::FILE* out, const Spec& spec, ProbeGrid grid,
                        const std::vector<Fingerprint>& fingerprints) {
  constexpr std::size_t most_lines = 30;
  if (fingerprints.empty()) return;
  std::vector<TextTable::Column> columns;
  for (const std::string& key : spec.sweep_keys) columns.push_back({key});
  columns.insert(columns.end(), {{"Player", TextTable::Align::left},
                                 {"All probes"},
                                 {"Tit For Tat"},
                                 {"Always C"},
                                 {"Always D"},
                                 {"Reverse"}});
  const auto shown = std::span(fingerprints).first(std::min(fingerprints.size(), most_lines));
  double scale = 0;
  for (const Fingerprint& fingerprint : shown) {
    for (const Estimate& payoff : fingerprint.payoffs)
      scale = std::max(scale, std::abs(payoff.mean));
  }
  TextTable table(columns);
  const std::uint32_t last = grid.points() - 1;
  for (const Fingerprint& fingerprint : shown) {
    std::vector<std::string> cells = spec.tournaments[fingerprint.tournament].sweep_values;
    double total = 0;
    for (const Estimate& payoff : fingerprint.payoffs) total += payoff.mean;
    cells.insert(cells.end(), {name_of(spec, fingerprint), rounded(total / grid.points(), scale)});
    for (const std::uint32_t corner : {0U, last - grid.intervals, grid.intervals, last}) {
      cells.push_back(rounded(fingerprint.payoffs[corner].mean, scale));
    }
    table.add(std::move(cells));
  }
  fmt::print(out, "\n");
  table.print(out);
  if (shown.size() < fingerprints.size()) {
    fmt::print(out, "  ... and {} in {}\n",
               counted(fingerprints.size() - shown.size(), "more fingerprint"), points_table.file);
  }
  fmt::print(out,
             "\nPayoffs per round against {}, and against those in the corners. The report has the "
             "pictures.\n",
             counted(grid.points(), "probe"));
}

}  // namespace tourney::host
