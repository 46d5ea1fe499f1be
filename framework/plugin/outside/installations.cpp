#include "plugin/outside/installations.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

bool has(const fs::path& folder, const char* name) {
  return access((folder / name).c_str(), F_OK) == 0;
}

bool is_in_installation(const fs::path& program) {
  const fs::path prefix = program.parent_path().parent_path();
  if (program.parent_path().filename() != "bin") return false;
  // A C project has `lib` and `include` too, but none of these.
  return has(prefix, "pyvenv.cfg") || has(prefix, "conda-meta") ||
         (has(prefix, "lib") && has(prefix, "include") &&
          (has(prefix, "share") || has(prefix, "release")));
}

}  // namespace

fs::path find_program(const std::string& word, const fs::path& folder) {
  const char* variable = std::getenv("PATH");
  const bool searched = word.find('/') == std::string::npos;
  std::istringstream places(!searched ? "." : variable != nullptr ? variable : "/usr/bin:/bin");
  std::error_code absent;
  for (std::string place; std::getline(places, place, ':');) {
    const fs::path file = folder / place / word;
    if (fs::is_regular_file(file, absent) && access(file.c_str(), X_OK) == 0) {
      return file.lexically_normal();
    }
  }
  return {};
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool is_in_system(const fs::path& path) {
  return std::any_of(std::begin(system_folders), std::end(system_folders),
                     [&](const char* folder) { return is_within(path, folder); });
}

bool is_installed(const fs::path& program) {
  return is_in_installation(program) ||
         (is_in_system(program) && program.parent_path().native().ends_with("bin"));
}

void add_installation(fs::path program, std::set<fs::path>& paths) {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links; ++links) {
    const fs::path prefix = program.parent_path().parent_path();
    if (is_in_installation(program) && prefix != "/usr" && prefix != "/usr/local" &&
        prefix != "/") {
      // Not the whole prefix, since `python -m venv .` makes one of a project's folder.
      for (const char* part : {"bin", "lib", "lib64", "pyvenv.cfg"}) {
        if (has(prefix, part)) paths.insert(prefix / part);
      }
    } else if (!is_in_system(program) && !is_within(program, "/etc/alternatives")) {
      paths.insert(program);
    }
    std::error_code no_link;
    const fs::path target = fs::read_symlink(program, no_link);
    if (no_link) return;
    program = (program.parent_path() / target).lexically_normal();
  }
}

}  // namespace tourney::host
