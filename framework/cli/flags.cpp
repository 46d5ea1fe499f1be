#include "cli/flags.hpp"

#include "cli/publish.hpp"
#include "cli/shipped_specs.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"
#include "os/standard_streams.hpp"
#include "output/recorded_policies.hpp"
#include "plugin/outside/bubblewrap.hpp"
#include "run/entries/entries.hpp"

namespace tourney::host::cli {

Flag out_flag() { return {"out", "DIR", "Where to write (default: results/runs/<spec's name>)."}; }

Flag jobs_flag() {
  return {"jobs", "N", "Worker processes (default: one for each available CPU)."};
}

Flag set_flag() {
  return {"set", "KEY=VALUE", "Override a value of the spec, such as game.P=2. Repeatable.", true};
}

Flag quiet_flag() { return {"quiet", "", "Print only warnings and errors."}; }

bool is_plugin(std::string_view file) { return file.ends_with(".so") || file.ends_with(".py"); }

bool is_source_code(std::string_view file) {
  return file.ends_with(".cpp") || file.ends_with(".cc") || file.ends_with(".c");
}

Session open_session(const Document& document, const std::filesystem::path& file,
                     const Arguments& arguments, unsigned default_jobs, Searches searches) {
  constexpr std::uint32_t most_jobs = 4096;
  results_folder = arguments.value("out").value_or("");
  const auto jobs = arguments.value("jobs");
  return {document, file, arguments.all("set"),
          jobs ? static_cast<unsigned>(parse_whole("--jobs", *jobs, 1, most_jobs)) : default_jobs,
          searches};
}

Session open_session(const Arguments& arguments, unsigned default_jobs, Searches searches) {
  const std::string& file = arguments.words.at(0);
  if (is_source_code(file) || is_plugin(file)) {
    throw SpecError(file +
                    " is a strategy's file. Give a spec, which names plugins and players, "
                    "such as the tournament.yaml that `tourney new` writes");
  }
  const std::filesystem::path path = find_spec(file);
  return open_session(Document::load(path, arguments.all("set")), path, arguments, default_jobs,
                      searches);
}

std::filesystem::path out_path(const Arguments& arguments, const Spec& spec) {
  const std::string path = arguments.value("out").value_or("results/runs/" + spec.name);
  if (path.empty()) throw SpecError("--out needs a folder");
  protect_policy_files(path, spec);
  return path;
}

void announce_faulty_files(const Spec& spec) {
  const std::string text = faulty_files_text(spec.inputs.entries);
  if (!text.empty()) print_diagnostic(text);
}

OutputFolder open_output(const Arguments& arguments, const Spec& spec) {
  announce_faulty_files(spec);
  return open_output(out_path(arguments, spec));
}

}  // namespace tourney::host::cli
