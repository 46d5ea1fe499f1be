#include "fingerprint/fingerprint.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "cli/flags.hpp"
#include "cli/publish.hpp"
#include "cli/shipped_specs.hpp"
#include "cli/tournament.hpp"
#include "fingerprint/report.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"
#include "os/progress_bar.hpp"
#include "os/shell_word.hpp"
#include "run/slow/kept_moves.hpp"

namespace tourney::host::cli {
namespace {

ProbeGrid grid_of(const Arguments& arguments) {
  const auto step = arguments.value("step");
  if (!step) return {};
  const double intervals = 1 / parse_real("--step", *step, 0.002, 1);
  if (std::abs(intervals - std::round(intervals)) > 1e-6) {
    throw SpecError(
        fmt::format("--step must divide 1, as 0.01 and 0.25 do, and {} does not", *step));
  }
  return {static_cast<std::uint32_t>(std::lround(intervals))};
}

/// Whether the first word stands for a spec, and is no strategy's id.
bool names_spec(const std::string& word) {
  std::error_code absent;
  const std::filesystem::path path(word);
  return is_regular_file(path, absent) || path.has_extension() || path.has_parent_path() ||
         shipped_specs().contains(word);
}

/// The session of a spec that only enters the strategies which the words name.
Session session_of_strategies(const Arguments& arguments) {
  std::string players;
  for (const std::string& id : arguments.words) players += fmt::format("{:?}, ", id);
  const std::filesystem::path file = "fingerprint";
  const std::string text = fmt::format("players: [{}]", players);
  return open_session(Document::parse(text, file, arguments.all("set")), file, arguments);
}

/// No spec holds the probes for `tourney replay`, so a fault is shown by this command again.
std::string command_line(const Arguments& arguments) {
  std::string line = "tourney fingerprint";
  for (const std::string& word : arguments.words) line += " " + shell_word(word);
  for (const char* flag : {"step", "set"}) {
    for (const std::string& value : arguments.all(flag)) {
      line += fmt::format(" --{} {}", flag, shell_word(value));
    }
  }
  return line;
}

Results play_all(Session& session, const Arguments& arguments, ProbeGrid grid,
                 std::vector<Fingerprint>& fingerprints) {
  ProgressBar bar(!arguments.has("quiet"));
  const auto all = static_cast<double>(fingerprints.size());
  Results results = play_fingerprints(session, grid, fingerprints,
                                      [&](double done) { bar.show(done, all - done); });
  for (Disqualification& fault : results.disqualified) fault.replay = command_line(arguments);
  return results;
}

Status fingerprint(const Arguments& arguments) {
  const ProbeGrid grid = grid_of(arguments);
  const bool has_spec = names_spec(arguments.words.front());
  Session session = has_spec ? open_session(arguments) : session_of_strategies(arguments);
  require_society(session.spec(), false);
  const Spec& spec = session.spec();
  std::vector<std::string> names;
  if (has_spec) names.assign(arguments.words.begin() + 1, arguments.words.end());
  std::vector<Fingerprint> fingerprints = plan_fingerprints(spec, names, grid);

  OutputFolder folder = open_output(arguments, spec);
  keep_moves_in(session, folder.path());
  const Results results = play_all(session, arguments, grid, fingerprints);
  announce(results);
  return publish(
      folder, spec, arguments, {.command = "fingerprint", .results = &results},
      [&](const std::filesystem::path& draft) {
        write_fingerprints(draft, spec, grid, fingerprints);
      },
      [&](std::FILE* out) { print_fingerprints(out, spec, grid, fingerprints); });
}

const bool offered = offer(
    {.name = "fingerprint",
     .order = 45,
     .words = "SPEC [PLAYER...]",
     .summary = "Map what players earn against a grid of simple opponents (Ashlock's fingerprint).",
     .flags = {{"step", "S", "The grid's spacing, from 0.002 to 1 (default: 0.01)."},
               out_flag(),
               jobs_flag(),
               set_flag(),
               quiet_flag()},
     .examples = {"tourney fingerprint tit-for-tat win-stay-lose-shift",
                  "tourney fingerprint spec.yaml my-idea --step 0.05 --set noise=0.01"},
     .run = fingerprint});

}  // namespace
}  // namespace tourney::host::cli
