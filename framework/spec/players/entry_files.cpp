#include "spec/players/entry_files.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/printable.hpp"
#include "spec/input_files.hpp"
#include "spec/players/file_patterns.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

/// Every worker loads every entry.
constexpr std::size_t most_files = 10'000;

Section section_of(const NodePtr& item) {
  return {{item, "players"}, {"files", "except", "data", "noise", "perception_noise"}};
}

/// The item's key in `EntryFiles::matches`.
std::string key_of(const Section& item) {
  std::string key;
  for (const Field& pattern : item.required("files").items()) key += pattern.text() + '\n';
  for (const Field& pattern : item.list("except").items()) key += "\n" + pattern.text();
  return key;
}

/// An exception is a pattern for a file's name, with or without its extension, or for its path.
void remove_excepted(const std::string& pattern, const fs::path& folder,
                     std::set<std::string>& files) {
  for (const std::string& file : files_matching(pattern, folder)) files.erase(file);
  std::erase_if(files, [&](const fs::path& file) {
    return file.filename() == pattern || file.stem() == pattern ||
           fnmatch(pattern.c_str(), file.filename().c_str(), 0) == 0;
  });
}

/// The names that a file may take, best first: `ann`, `ann.py`, `monday/ann`, `monday/ann.py`...
std::vector<std::string> names_for(const fs::path& file) {
  std::vector<std::string> names;
  std::string folders;
  for (fs::path above = file; above.has_filename(); above = above.parent_path()) {
    if (above != file) folders.insert(0, above.filename().string() + '/');
    for (const fs::path& last : {file.stem(), file.filename()}) {
      const std::string name = composed(printable(folders + last.string()));
      names.push_back(valid_utf8(name.substr(0, limits::name_bytes - 10)));
      if (name.find_first_not_of(' ') == std::string::npos) names.pop_back();
    }
  }
  return names;
}

}  // namespace

void match_entry_files(const NodePtr& item, const fs::path& folder, EntryFiles& entries) {
  const Section section = section_of(item);
  std::set<std::string> files;
  for (const Field& pattern : section.required("files").items()) {
    const std::vector<std::string> matched = files_matching(pattern.text(), folder);
    if (matched.empty()) {
      throw pattern.error(fmt::format("no file matches {}{}",
                                      (folder / pattern.text()).lexically_normal().string(),
                                      relative_path_note(pattern)));
    }
    files.insert(matched.begin(), matched.end());
  }
  for (const Field& pattern : section.list("except").items()) {
    remove_excepted(pattern.text(), folder, files);
  }
  section.required("files").check_limit(files.size(), most_files, "files");
  entries.matches[key_of(section)].assign(files.begin(), files.end());
}

EntryIndex::EntryIndex(EntryFiles& files, Catalogue& catalogue) : files_(files) {
  for (const auto& [key, matched] : files_.matches) {
    for (const std::string& file : matched) strategies_[file];
  }
  std::erase_if(catalogue, [&](const auto& strategy) {
    const auto entry = strategies_.find(strategy->plugin);
    if (entry == strategies_.end()) return false;
    if (!files_.faults.contains(entry->first)) entry->second = strategy;
    return true;
  });
}

const std::vector<std::string>& EntryIndex::files_of(const NodePtr& item) const {
  const Section section = section_of(item);
  const auto found = files_.matches.find(key_of(section));
  if (found != files_.matches.end()) return found->second;
  throw section.required("files").error("this command takes no `files`");
}

std::map<std::string, EntryIndex::Entry> EntryIndex::name(
    const std::vector<std::string>& files,
    const std::function<bool(const std::string&)>& taken) const {
  std::map<std::string, std::vector<std::string>> candidates;
  std::map<std::string, int> claims;
  for (const std::string& file : files) {
    const auto [own, fresh] = candidates.emplace(file, names_for(file));
    if (!fresh) continue;
    for (const std::string& name : std::set(own->second.begin(), own->second.end())) ++claims[name];
  }
  std::map<std::string, Entry> entries;
  for (const auto& [file, names] : candidates) {
    const auto free = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
      return claims[name] == 1 && !taken(name);
    });
    // Files may differ only in bytes that no name can hold.
    const std::string name =
        free != names.end() ? *free : fmt::format("{} ({})", names.front(), entries.size() + 1);
    entries[file] = {name, strategies_.at(file)};
    files_.by_name[name] = file;
  }
  return entries;
}

}  // namespace tourney::host
