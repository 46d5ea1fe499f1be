#include "cli/tournament.hpp"

#include "cli/flags.hpp"
#include "output/manifest.hpp"
#include "standings/tables/result_files.hpp"
#include "standings/tables/terminal.hpp"

namespace tourney::cli {

std::vector<Flag> tournament_flags() {
  return {out_flag(),
          jobs_flag(),
          set_flag(),
          quiet_flag(),
          {"no-skip", "", "Simulate every round, even of play that is provably fixed."}};
}

run::Results play_into(run::OutputFolder& folder, run::Session& session, const Arguments& arguments,
                       run::PlayOptions options) {
  report::write_manifest(folder.path(), session.spec());
  options.skip = !arguments.has("no-skip");
  options.progress = !arguments.has("quiet");
  options.folder = &folder;
  return run::play(session, options);
}

Status conclude(run::OutputFolder& folder, const spec::Spec& spec, const run::Results& results,
                const Arguments& arguments) {
  std::vector<analysis::Standings> standings;
  folder.publish([&](const std::filesystem::path& draft) {
    standings = report::write_results(draft, spec, results);
  });
  if (!arguments.has("quiet")) {
    report::print_standings(stdout, folder.path(), spec, results, standings);
  }
  return results.disqualified.empty() ? done : disqualified;
}

}  // namespace tourney::cli
