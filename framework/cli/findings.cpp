#include "cli/findings.hpp"

#include <fmt/format.h>

#include "output/html/page.hpp"
#include "output/text_table.hpp"
#include "output/wording.hpp"

namespace tourney::host::cli {

Status present(OutputFolder& folder, const Spec& spec, const Arguments& arguments,
               const Provenance& provenance,
               const std::function<void(const std::filesystem::path&)>& write_tables,
               const std::function<void(std::FILE*)>& print) {
  folder.publish([&](const std::filesystem::path& draft) {
    write_tables(draft);
    write_manifest(draft, spec, provenance);
    write_page(draft);
  });
  if (!arguments.has("quiet")) {
    fmt::print("{}\n", printable(spec.name + ": " + provenance.heading(spec)));
    print(stdout);
    for (const Disqualification& gone : provenance.results->disqualified) {
      fmt::print("Disqualified, and left out: {}.\n", printable(gone.entrant));
    }
    fmt::print("\nResults are in {}; open {}\n", folder.path().string(),
               (folder.path() / "report.html").string());
  }
  return provenance.results->disqualified.empty() ? done : disqualified;
}

}  // namespace tourney::host::cli
