#include "plugin/python_snapshot.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <string_view>
#include <system_error>
#include <vector>

#include "model/text/names.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

/// Whether the next line belongs to this statement, after a backslash or in `from ... import (`.
bool continues(std::string_view statement) {
  if (statement.ends_with("\\\n") || statement.ends_with("\\\r\n")) return true;
  const std::size_t start = statement.find_first_not_of(" \t");
  if (!statement.substr(start).starts_with("from ")) return false;
  bool open = false;
  bool comment = false;
  for (const char c : statement) {
    comment = c == '#' || (comment && c != '\n');
    if (!comment && (c == '(' || c == ')')) open = c == '(';
  }
  return open;
}

/// Every word of every statement that says `import`. An extra word only adds a needless file.
std::vector<std::string> imported_words(const std::string& source) {
  const auto separates = [](unsigned char c) { return c < 0x80 && c != '_' && isalnum(c) == 0; };
  std::string mentions;
  std::istringstream lines(source);
  std::string statement;
  for (std::string line; std::getline(lines, line);) {
    statement += line + '\n';
    if (continues(statement)) continue;
    if (statement.find("import") != std::string::npos) mentions += statement;
    statement.clear();
  }
  mentions += statement;
  std::replace_if(mentions.begin(), mentions.end(), separates, ' ');
  return words_of(mentions);
}

class Snapshot {
 public:
  Snapshot(const fs::path& plugin, const std::set<std::string>& rivals)
      : plugin_(plugin), folder_(plugin.parent_path()), rivals_(rivals) {}

  /// False if the file cannot be read.
  bool add_module(const fs::path& module) {
    if (files_.contains(module)) return true;
    if (folder_ / module != plugin_ && rivals_.contains(folder_ / module)) return false;
    std::error_code absent;
    if (!fs::is_regular_file(folder_ / module, absent)) return false;
    std::ifstream file(folder_ / module, std::ios::binary);
    if (!file) return false;
    const std::string& source = files_[module].assign(std::istreambuf_iterator<char>(file), {});
    for (const std::string& word : imported_words(source)) {
      add_module(word + ".py");
      add_package(word);
    }
    return true;
  }

  [[nodiscard]] std::string bytes() const {
    std::string all;
    for (const auto& [path, source] : files_) {
      all.append(path).append(1, '\0').append(std::to_string(source.size())).append(1, '\0');
      all.append(source);
    }
    return all;
  }

 private:
  /// A folder counts if it holds a module itself, which keeps out results and environments.
  void add_package(const fs::path& package) {
    if (!packages_.insert(package).second) return;
    std::vector<fs::path> inner;
    bool has_module = false;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / package, absent)) {
      const fs::path path = package / entry.path().filename();
      if (path.extension() == ".py") has_module |= add_module(path);
      if (fs::is_directory(entry.symlink_status(absent))) inner.push_back(path);
    }
    if (!has_module) return;
    for (const fs::path& path : inner) add_package(path);
  }

  fs::path plugin_;
  fs::path folder_;
  const std::set<std::string>& rivals_;
  std::map<std::string, std::string> files_;
  std::set<std::string> packages_;
};

}  // namespace

std::string python_snapshot(const fs::path& plugin, const std::set<std::string>& rivals) {
  Snapshot snapshot(plugin, rivals);
  errno = EISDIR;
  if (!snapshot.add_module(plugin.filename()))
    throw std::system_error(errno, std::generic_category());
  return snapshot.bytes();
}

std::string part_of_snapshot(std::string_view snapshot, const fs::path& folder,
                             const std::set<fs::path>& kept) {
  std::string part;
  while (!snapshot.empty()) {
    const std::string_view path = snapshot.data();
    const std::string size = snapshot.substr(path.size() + 1).data();
    const std::size_t length = path.size() + size.size() + 2 + std::stoull(size);
    if (kept.contains(folder / path)) part += snapshot.substr(0, length);
    snapshot.remove_prefix(length);
  }
  return part;
}

}  // namespace tourney::host
