#include "cli/publish.hpp"

#include <fmt/format.h>

#include "compare/report.hpp"
#include "evolve/report.hpp"
#include "exact/report.hpp"
#include "fingerprint/report.hpp"
#include "model/text/printable.hpp"
#include "os/stopwatch.hpp"
#include "output/html/page.hpp"
#include "output/lattice.hpp"
#include "output/slow_players.hpp"
#include "output/wording.hpp"
#include "policies/tables.hpp"
#include "run/entries/entries.hpp"
#include "society/report.hpp"
#include "standings/contest/report.hpp"
#include "standings/tables/result_files.hpp"
#include "train/report.hpp"
#include "worker/policy_file.hpp"

namespace tourney::host::cli {

namespace {

void print_disqualified(const std::vector<Disqualification>& faults) {
  std::vector<std::string> names;
  names.reserve(faults.size());
  for (const Disqualification& fault : faults) names.push_back(fault.entrant);
  if (names.empty()) return;
  fmt::print("Disqualified, and left out with all {} pairings: {}.\n",
             names.size() == 1 ? "its" : "their", printable(some_names(names, 30)));
}

}  // namespace

TableSchemas result_tables() {
  TableSchemas all;
  for (const TableSchemas& tables :
       {standings_tables(), policy_tables(), exact_tables(), evolution_tables(),
        train::training_tables(), society_tables(), comparison_tables(), lattice_tables(),
        fingerprint_tables(), contest_tables()}) {
    all.insert(all.end(), tables.begin(), tables.end());
  }
  return all;
}

OutputFolder open_output(const std::filesystem::path& path) {
  std::vector<std::string> files = {page_file, manifest_file, policy_file, entrant_pages_folder};
  for (const TableSchema* table : result_tables()) files.push_back(table->file);
  return {path, files};
}

Status publish(OutputFolder& folder, const Spec& spec, const Arguments& arguments,
               Provenance provenance,
               const std::function<void(const std::filesystem::path&)>& write_tables,
               const std::function<void(std::FILE*)>& print) {
  folder.publish([&](const std::filesystem::path& draft) {
    const Stopwatch stopwatch;
    write_tables(draft);
    provenance.seconds += stopwatch.seconds();
    provenance.complete = true;
    write_manifest(draft, spec, provenance, result_tables());
    write_page(draft, result_tables());
  });
  if (!arguments.has("quiet")) {
    fmt::print("{}\n", printable(spec.name + ": " + provenance.heading(spec)));
    print(stdout);
    fmt::print("\n");
    print_disqualified(disqualifications(spec, *provenance.results));
    if (!provenance.results->slow.empty()) fmt::print("{}\n", slow_summary(*provenance.results));
    fmt::print("Results are in {}; open {}\n", folder.path().string(),
               (folder.path() / page_file).string());
    if (const auto index = folder.path() / entrant_pages_folder / "index.html"; exists(index)) {
      fmt::print("Each entry has a page to hand back; {} lists them\n", index.string());
    }
  }
  return status_of(spec, *provenance.results);
}

Status status_of(const Spec& spec, const Results& results) {
  return disqualifications(spec, results).empty() ? done : disqualified;
}

}  // namespace tourney::host::cli
