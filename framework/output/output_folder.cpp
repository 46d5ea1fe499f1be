#include "output/output_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "model/error.hpp"
#include "os/files.hpp"
#include "os/standard_streams.hpp"
#include "output/html/page.hpp"
#include "output/manifest.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

constexpr const char* lock_name = ".tourney-lock";
constexpr const char* draft_name = ".tourney-draft";
/// Names the subfolder of previous/ with the results that are being replaced. It outlasts an
/// interruption, since the command that resumes has to compare with them.
constexpr const char* replaced_name = ".tourney-replaced";

Descriptor lock(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot write to " + folder.string());
  if (auto held = try_lock(folder / lock_name)) return std::move(*held);
  throw DiskUnavailable(fmt::format(
      "another tourney is writing to {}; wait for it, or choose another folder with --out",
      folder.string()));
}

/// Such a manifest holds no result, and would add a subfolder at every resume.
bool marks_unfinished_run(const fs::path& file) {
  std::error_code absent;
  if (file.filename() != manifest_file || !fs::is_regular_file(file, absent)) return false;
  const auto manifest = nlohmann::json::parse(std::ifstream(file), nullptr, false);
  return manifest.contains("format_version") && manifest.contains("complete") &&
         manifest["complete"] == false;
}

fs::path create_next_subfolder(const fs::path& parent) {
  fs::create_directories(parent);
  unsigned long last = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    last = std::max(last, std::strtoul(entry.path().filename().c_str(), nullptr, 10));
  }
  fs::path next = parent / std::to_string(last + 1);
  fs::create_directory(next);
  return next;
}

bool same_bytes(const fs::path& a, const fs::path& b) {
  std::error_code unreadable;
  if (fs::file_size(a, unreadable) != fs::file_size(b, unreadable)) return false;
  std::ifstream first(a, std::ios::binary);
  std::ifstream second(b, std::ios::binary);
  std::string these(1 << 16, '\0');
  std::string those = these;
  while (first && second && these == those) {
    first.read(these.data(), std::ssize(these));
    second.read(those.data(), std::ssize(those));
  }
  return first.eof() && second.eof() && these == those;
}

std::set<fs::path> table_names(const std::vector<fs::path>& files) {
  std::set<fs::path> names;
  for (const fs::path& file : files) {
    if (file.extension() == ".csv") names.insert(file.filename());
  }
  return names;
}

void mention_if_large(const fs::path& previous) {
  constexpr std::uintmax_t many_bytes = 500'000'000;
  constexpr int many_copies = 100;
  std::uintmax_t bytes = 0;
  int copies = 0;
  std::error_code unreadable;
  fs::recursive_directory_iterator entry(previous, unreadable);
  for (; entry != end(entry); entry.increment(unreadable)) {
    if (entry.depth() == 0) ++copies;
    const std::uintmax_t size = entry->file_size(unreadable);
    if (!unreadable) bytes += size;
  }
  if (bytes < many_bytes && copies < many_copies) return;
  print_diagnostic(fmt::format(
      "{} has grown large: {} MB, in {} {} of earlier results. Delete those that you do not need.",
      previous.string(), bytes / 1'000'000, copies, copies == 1 ? "set" : "sets"));
}

/// The files that say "finished" come last, and go first.
int finality(const fs::path& file) {
  if (file.filename() == manifest_file) return 2;
  return file.filename() == "leaderboard.csv" || file.filename() == page_file ? 1 : 0;
}

void sort_by_finality(std::vector<fs::path>& files) {
  std::sort(files.begin(), files.end(),
            [](const fs::path& a, const fs::path& b) { return finality(a) < finality(b); });
}

}  // namespace

OutputFolder::OutputFolder(fs::path path, const std::vector<std::string>& result_names)
    : path_(std::move(path)), lock_(lock(path_)) {
  std::vector<fs::path> files;
  files.reserve(result_names.size());
  for (const std::string& name : result_names) files.push_back(path_ / name);
  sort_by_finality(files);
  std::reverse(files.begin(), files.end());
  for (const fs::path& file : files) {
    if (!marks_unfinished_run(file)) set_aside(file);
  }
  if (!previous_.empty()) std::ofstream(path_ / replaced_name) << previous_.filename().string();
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(path_ / draft_name, ignored);
  fs::remove(path_ / lock_name, ignored);
}

void OutputFolder::set_aside(const fs::path& file) {
  if (!fs::exists(fs::symlink_status(file))) return;
  if (previous_.empty()) previous_ = create_next_subfolder(path_ / "previous");
  fs::rename(file, previous_ / file.filename());
}

void OutputFolder::remove_duplicate(const std::vector<fs::path>& published) {
  unsigned long number = 0;
  if (!(std::ifstream(path_ / replaced_name) >> number)) return;
  const fs::path copy = path_ / "previous" / std::to_string(number);
  std::error_code ignored;
  const std::set<fs::path> tables = table_names(published);
  const std::vector<fs::path> earlier(fs::directory_iterator(copy, ignored), {});
  const auto same = [&](const fs::path& name) { return same_bytes(path_ / name, copy / name); };
  if (tables.empty() || tables != table_names(earlier) ||
      !std::all_of(tables.begin(), tables.end(), same)) {
    return;
  }
  for (const fs::path& file : published) fs::remove_all(copy / file.filename());
  // These stay if they hold anything else, such as a journal.
  if (fs::remove(copy, ignored) && copy == previous_) previous_.clear();
  fs::remove(copy.parent_path(), ignored);
}

void OutputFolder::publish(const std::function<void(const fs::path&)>& write) {
  const fs::path draft = path_ / draft_name;
  fs::remove_all(draft);
  fs::create_directory(draft);
  write(draft);

  std::vector<fs::path> files(fs::directory_iterator(draft), {});
  if (precious_) std::for_each(files.begin(), files.end(), wait_for_disk);
  sort_by_finality(files);
  for (const fs::path& file : files) {
    const fs::path target = path_ / file.filename();
    if (!marks_unfinished_run(target)) set_aside(target);
    fs::rename(file, target);
  }
  fs::remove(draft);
  // The new names are safe only once the folder is on the disk too.
  if (precious_) wait_for_disk(path_);
  if (!released_.empty()) {
    fs::remove(released_);
    fs::remove(released_ += "-journal");
  }
  remove_duplicate(files);
  fs::remove(path_ / replaced_name);
  mention_if_large(path_ / "previous");
}

}  // namespace tourney::host
