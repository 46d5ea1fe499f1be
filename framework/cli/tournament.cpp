#include "cli/tournament.hpp"

#include "cli/flags.hpp"
#include "output/manifest.hpp"
#include "standings/tables/result_files.hpp"
#include "standings/tables/terminal.hpp"

namespace tourney::host::cli {

std::vector<Flag> tournament_flags() {
  return {out_flag(),
          jobs_flag(),
          set_flag(),
          quiet_flag(),
          {"no-skip", "", "Simulate every round, even of play that is provably fixed."}};
}

Results play_into(OutputFolder& folder, Session& session, const Arguments& arguments,
                  PlayOptions options) {
  write_manifest(folder.path(), session.spec());
  options.skip = !arguments.has("no-skip");
  options.progress = !arguments.has("quiet");
  options.folder = &folder;
  return play(session, options);
}

Status conclude(OutputFolder& folder, const Spec& spec, const Results& results,
                const Arguments& arguments) {
  std::vector<Standings> standings;
  folder.publish(
      [&](const std::filesystem::path& draft) { standings = write_results(draft, spec, results); });
  if (!arguments.has("quiet")) {
    print_standings(stdout, folder.path(), spec, results, standings);
  }
  return results.disqualified.empty() ? done : disqualified;
}

}  // namespace tourney::host::cli
