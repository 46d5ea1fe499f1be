#include "fingerprint/report.hpp"

#include <fmt/format.h>

#include "output/listing.hpp"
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
  Listing listing(
      spec,
      fmt::format(
          "Payoff per round against the {} (opponents), and against the four in the corners:",
          counted(grid.points(), "probe")),
      points_table.file,
      {{"Player", TextTable::Align::left},
       {"All probes"},
       {"Tit For Tat"},
       {"Always C"},
       {"Always D"},
       {"Reverse Tit For Tat"}});
  const double scale = listing.payoff_scale();
  const std::uint32_t last = grid.points() - 1;
  for (const Fingerprint& fingerprint : fingerprints) {
    listing.add(fingerprint.tournament, [&] {
      double total = 0;
      for (const Estimate& payoff : fingerprint.payoffs) total += payoff.mean;
      std::vector<std::string> cells{name_of(spec, fingerprint),
                                     rounded(total / grid.points(), scale)};
      for (const std::uint32_t corner : {0U, last - grid.intervals, grid.intervals, last}) {
        cells.push_back(rounded(fingerprint.payoffs[corner].mean, scale));
      }
      return cells;
    });
  }
  listing.print(out);
  if (!fingerprints.empty()) fmt::print(out, "\nThe report has the pictures.\n");
}

}  // namespace tourney::host
