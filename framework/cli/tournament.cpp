#include "cli/tournament.hpp"

#include "cli/flags.hpp"
#include "cli/publish.hpp"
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

Status publish_standings(OutputFolder& folder, const Spec& spec, const Results& results,
                         const Arguments& arguments) {
  std::vector<Standings> standings;
  return publish(
      folder, spec, arguments, {.results = &results},
      [&](const std::filesystem::path& draft) {
        standings = write_standings(draft, spec, results);
      },
      [&](std::FILE* out) { print_standings(out, spec, results, standings); });
}

}  // namespace tourney::host::cli
