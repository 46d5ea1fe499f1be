#include "spec/players/file_patterns.hpp"

#include <fnmatch.h>

#include <set>
#include <span>

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

bool matches(const fs::path& step, const fs::path& file) {
  return fnmatch(step.c_str(), file.filename().c_str(), FNM_PERIOD) == 0;
}

/// Adds what the remaining steps of a pattern match from a place.
void add_matches(const fs::path& place, std::span<const fs::path> steps,
                 std::set<std::string>& found) {
  std::error_code absent;
  if (steps.empty()) {
    if (fs::is_directory(place, absent)) return;
    found.insert(fs::canonical(place.parent_path(), absent) / place.filename());
    return;
  }
  // A name that exists is no pattern, whatever signs it has.
  if (fs::exists(fs::symlink_status(place / steps.front(), absent))) {
    return add_matches(place / steps.front(), steps.subspan(1), found);
  }
  const bool any_depth = steps.front() == "**" && steps.size() > 1;
  if (any_depth) add_matches(place, steps.subspan(1), found);
  for (const fs::directory_entry& entry : fs::directory_iterator(place, absent)) {
    if (!matches(steps.front(), entry.path()) || entry.path().filename() == "__pycache__") continue;
    if (!any_depth) {
      add_matches(entry.path(), steps.subspan(1), found);
    } else if (fs::is_directory(entry.symlink_status(absent))) {
      add_matches(entry.path(), steps, found);
    }
  }
}

}  // namespace

std::vector<std::string> files_matching(const std::string& pattern, const fs::path& folder) {
  const fs::path typed = pattern;
  std::set<std::string> found;
  std::error_code absent;
  if (fs::is_directory(folder / typed, absent)) {
    for (const fs::path kind : {"*.py", "*.so"}) add_matches(folder / typed, {&kind, 1}, found);
  } else {
    add_matches(folder, std::vector<fs::path>(typed.begin(), typed.end()), found);
  }
  return {found.begin(), found.end()};
}

}  // namespace tourney::host
