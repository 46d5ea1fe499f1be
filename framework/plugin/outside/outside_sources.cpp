// The functions of Plugins for sources that play outside the worker.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "model/contest/program.hpp"
#include "model/error.hpp"
#include "model/text/names.hpp"
#include "os/files.hpp"
#include "plugin/interpreter.hpp"
#include "plugin/outside/bubblewrap.hpp"
#include "plugin/outside/installations.hpp"
#include "plugin/plugins.hpp"
#include "plugin/python_snapshot.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

bool needs_sandbox(const Source& source) { return !source.bundled && !source.provided; }

/// Whether a sandbox could show the folder as part of the system or of an installation.
bool may_be_shown(const fs::path& folder) {
  return is_in_system(folder) ||
         std::any_of(folder.begin(), folder.end(), [](const fs::path& part) {
           return part == "bin" || part == "lib" || part == "lib64";
         });
}

/// Those that a sandbox might show, but for any that lie within one that is already covered.
std::vector<std::string> folders_to_cover(const std::multiset<fs::path>& folders) {
  std::vector<std::string> covered;
  for (const fs::path& folder : folders) {
    const bool nested = !covered.empty() && is_within(folder, covered.back());
    if (may_be_shown(nested ? folder.lexically_relative(covered.back()) : folder)) {
      covered.push_back(folder);
    }
  }
  return covered;
}

/// The folders of the source's own files, each once.
std::set<fs::path> folders_of(const Source& source) {
  std::set<fs::path> folders;
  if (source.command.empty()) folders.insert(fs::path(source.name).parent_path());
  for (const std::string& file : source.files) {
    folders.insert(fs::weakly_canonical(file).parent_path());
  }
  return folders;
}

/// An import can name any module beside the file. So those that are not under `data:` come along
/// only from a folder in and under which nobody else has anything.
void keep_own_modules(Source& source, const std::multiset<fs::path>& occupied) {
  if (!source.entry) source.text = read_file(source.copy);
  const fs::path folder = fs::path(source.name).parent_path();
  const auto within = [&](const fs::path& other) { return is_within(other, folder); };
  const auto first = occupied.lower_bound(folder);
  const std::set<fs::path> own = folders_of(source);
  if (std::distance(first, std::find_if_not(first, occupied.end(), within)) ==
      std::count_if(own.begin(), own.end(), within)) {
    return;
  }
  std::set<fs::path> kept(source.files.begin(), source.files.end());
  kept.insert(source.name);
  std::string part = part_of_snapshot(source.text, folder, kept);
  if (part != source.text) source.hash = hash_of(source.hash + part);
  source.text = std::move(part);
}

}  // namespace

void Plugins::add_program(const Program& program) {
  const auto same = [&](const Source& source) { return source.name == program.id; };
  if (std::any_of(sources_.begin(), sources_.end(), same)) return;
  const fs::path executable = find_program(program.words[0], program.folder);
  if (executable.empty()) {
    const bool searched = program.words[0].find('/') == std::string::npos;
    throw SpecError(fmt::format(
        "{}: command: {} {}", program.origin, shown(program.words[0]),
        searched ? "is not a program in PATH. Give each word of the command as an item, as in [sh, "
                   "mine.sh], and write ./NAME for a program beside the spec"
                 : "is not a program that can be run (paths start at the spec, and a script needs "
                   "`chmod +x`)"));
  }
  Source source{program.id, false, true};
  source.command = program.words;
  source.command[0] = executable;
  source.folder = program.folder;
  source.hash = hash_of(program.id);
  sources_.push_back(std::move(source));

  if (!is_installed(executable)) add_data(program.id, executable);
  std::error_code absent;
  for (std::size_t i = 1; i < program.words.size(); ++i) {
    const fs::path file = (program.folder / program.words[i]).lexically_normal();
    if (fs::is_regular_file(file, absent)) add_data(program.id, file);
  }
  for (const fs::path& file : program.data) add_data(program.id, file);
}

void Plugins::isolate(const std::vector<fs::path>& hidden) {
  require_sandboxes();
  std::multiset<fs::path> occupied;
  for (const fs::path& folder : hidden) occupied.insert(fs::weakly_canonical(folder));
  if (!results_folder.empty()) {
    const fs::path results = *occupied.insert(fs::weakly_canonical(fs::absolute(results_folder)));
    // A folder must exist to be covered.
    if (may_be_shown(results)) fs::create_directories(results);
  }
  for (const Source& source : sources_) {
    if (needs_sandbox(source)) occupied.merge(folders_of(source));
  }
  const std::vector<std::string> covered = folders_to_cover(occupied);
  for (Source& source : sources_) {
    if (!needs_sandbox(source)) continue;
    source.isolated = true;
    source.hidden = covered;
    if (source.folder.empty()) source.folder = fs::current_path();
    if (interpreted(source)) keep_own_modules(source, occupied);
  }
}

}  // namespace tourney::host
