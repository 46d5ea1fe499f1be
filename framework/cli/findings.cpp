#include "cli/findings.hpp"

#include <fmt/format.h>

#include "output/html/page.hpp"
#include "output/text_table.hpp"
#include "output/wording.hpp"

namespace tourney::cli {

Status present(run::OutputFolder& folder, const spec::Spec& spec, const Arguments& arguments,
               const report::Provenance& provenance,
               const std::function<void(const std::filesystem::path&)>& write_tables,
               const std::function<void(std::FILE*)>& print) {
  folder.publish([&](const std::filesystem::path& draft) {
    write_tables(draft);
    report::write_manifest(draft, spec, provenance);
    report::write_page(draft);
  });
  if (!arguments.has("quiet")) {
    fmt::print("{}\n", report::printable(spec.name + ": " + provenance.heading(spec)));
    print(stdout);
    for (const run::Disqualification& gone : provenance.results->disqualified) {
      fmt::print("Disqualified, and left out: {}.\n", report::printable(gone.entrant));
    }
    fmt::print("\nResults are in {}; open {}\n", folder.path().string(),
               (folder.path() / "report.html").string());
  }
  return provenance.results->disqualified.empty() ? done : disqualified;
}

}  // namespace tourney::cli
