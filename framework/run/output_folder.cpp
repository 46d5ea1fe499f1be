#include "run/output_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace tourney::run {
namespace {

namespace fs = std::filesystem;

constexpr const char* lock_name = ".tourney-lock";
constexpr const char* draft_name = ".tourney-draft";
constexpr const char* manifest_name = "manifest.json";

Descriptor lock(const fs::path& folder) {
  const std::string failure = fmt::format("cannot write to {}", folder.string());
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, failure);
  while (true) {
    const fs::path file = folder / lock_name;
    Descriptor held(checked(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), failure));
    const int result = flock(held.number(), LOCK_EX | LOCK_NB);
    if (result != 0 && errno == EWOULDBLOCK) {
      throw std::runtime_error(fmt::format(
          "another tourney is writing to {}; wait for it, or choose another folder with --out",
          folder.string()));
    }
    checked(result, fmt::format("cannot lock {}", folder.string()));
    // Its last holder may have deleted it since it was opened.
    struct stat status {};
    if (fstat(held.number(), &status) != 0 || status.st_nlink > 0) return held;
  }
}

/// Such a manifest holds no result, and would add a subfolder at every resume.
bool marks_unfinished_run(const fs::path& file) {
  if (file.filename() != manifest_name) return false;
  std::string text;
  std::getline(std::ifstream(file), text, '\0');
  // The spec within it, which is indented further, may have such a key too.
  return text.find("\n  \"complete\": false") != std::string::npos &&
         text.find(R"("format_version")") != std::string::npos;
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

void wait_for_disk(const fs::path& file) {
  const std::string failure = fmt::format("cannot write {}", file.string());
  const Descriptor opened(checked(open(file.c_str(), O_RDONLY | O_CLOEXEC), failure));
  checked(fsync(opened.number()), failure);
}

/// The files that say "finished" come last, and go first.
int finality(const fs::path& file) {
  if (file.filename() == manifest_name) return 2;
  return file.filename() == "leaderboard.csv" || file.filename() == "report.html" ? 1 : 0;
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
  if (released_.empty()) return;
  fs::remove(released_);
  fs::remove(released_ += "-journal");
}

}  // namespace tourney::run
