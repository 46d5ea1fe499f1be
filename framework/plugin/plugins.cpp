#include "plugin/plugins.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <xxhash.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>

#include "model/error.hpp"
#include "model/inputs.hpp"
#include "model/text/names.hpp"
#include "os/files.hpp"
#include "os/standard_streams.hpp"
#include "plugin/interpreter.hpp"
#include "plugin/library.hpp"
#include "plugin/meter/shared_logs.hpp"
#include "plugin/python_snapshot.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

fs::path bundled_folder() { return install_prefix() / TOURNEY_PLUGIN_DIR; }

/// The `.so` files of a folder, in order. None if it cannot be read.
std::vector<fs::path> libraries_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().extension() == ".so") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

/// Those that were built with this program, even if they are missing, and any that lie beside them.
const std::set<fs::path>& bundled_files() {
  static const std::set<fs::path> files = [] {
    const std::vector<fs::path> present = libraries_in(bundled_folder());
    std::set<fs::path> all(present.begin(), present.end());
    for (const std::string& name : words_of(TOURNEY_BUNDLED_PLUGINS))
      all.insert(bundled_folder() / (name + ".so"));
    return all;
  }();
  return files;
}

std::vector<fs::path> found_files() {
  const char* variable = std::getenv("TOURNEY_PLUGIN_PATH");
  std::istringstream list(variable != nullptr ? variable : "");
  std::vector<fs::path> files;
  std::error_code absent;
  for (std::string place; std::getline(list, place, ':');) {
    if (fs::is_regular_file(place, absent)) files.emplace_back(place);
    const std::vector<fs::path> libraries = libraries_in(place);
    files.insert(files.end(), libraries.begin(), libraries.end());
  }
  if (!fs::is_directory(bundled_folder(), absent)) {
    throw SpecError(
        fmt::format("{}: the folder of bundled plugins is missing; build or install tourney again",
                    bundled_folder().string()));
  }
  files.insert(files.end(), bundled_files().begin(), bundled_files().end());
  return files;
}

std::string path_of(const Descriptor& file) {
  return fmt::format("/proc/self/fd/{}", file.number());
}

Descriptor open_to_read(const fs::path& file) {
  return Descriptor(checked(open(file.c_str(), O_RDONLY | O_CLOEXEC), file));
}

Descriptor copy_in_memory(const fs::path& file) {
  const std::size_t size = fs::file_size(file);
  const Descriptor original = open_to_read(file);
  Descriptor copy = file_in_memory("");
  while (checked(sendfile(copy.number(), original.number(), nullptr, size), "cannot copy") > 0) {
  }
  return copy;
}

std::string hash_of_file(const Descriptor& file) {
  // This throws for a folder, a pipe or a device.
  const std::size_t size = fs::file_size(path_of(file));
  if (size == 0) return hash_of("");
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_SHARED | MAP_POPULATE, file.number(), 0);
  checked(bytes == MAP_FAILED ? -1 : 0, "cannot read");
  std::string hash = hash_of({static_cast<const char*>(bytes), size});
  munmap(bytes, size);
  return hash;
}

/// Sets the source's `copy` and `hash`.
Descriptor keep_copy(Source& source) {
  const std::string& name = source.name;
  const bool python = interpreted(source);
  Descriptor copy = python ? file_in_memory(python_snapshot(name)) : copy_in_memory(name);
  // Profilers and debuggers find symbols only in the file itself.
  const bool in_place = !python && std::getenv("TOURNEY_IN_PLACE") != nullptr;
  source.copy = in_place ? name : path_of(copy);
  source.hash = hash_of_file(copy);
  return copy;
}

Source read_entry(const std::string& file, const std::set<std::string>& rivals,
                  std::vector<Descriptor>& copies) {
  // Every worker holds the text of every Python entry.
  constexpr std::uintmax_t most_megabytes = 16;
  Source source{file, false, true};
  source.entry = true;
  if (file.ends_with(".so")) {
    copies.push_back(keep_copy(source));
    return source;
  }
  if (!interpreted(source))
    throw SpecError("it is neither Python (.py) nor a compiled plugin (.so)");
  if (fs::file_size(file) > most_megabytes << 20U) {
    throw SpecError(fmt::format("it is larger than the limit of {} MB", most_megabytes));
  }
  source.text = python_snapshot(file, rivals);
  source.hash = hash_of(source.text);
  return source;
}

}  // namespace

Plugins::Plugins(const std::vector<fs::path>& files, const std::vector<std::string>& provided_ids,
                 bool search) {
  allow_many_descriptors();
  for (const fs::path& file : files) add(file, true);
  for (const std::string& id : provided_ids) sources_.push_back({id, true, true});
  if (!search) return;
  for (const fs::path& file : found_files()) add(file, false);
}

void Plugins::add(const fs::path& file, bool named) try {
  const std::string name = fs::canonical(file);
  const auto same = [&](const Source& source) { return source.name == name; };
  if (std::any_of(sources_.begin(), sources_.end(), same)) return;

  Source source{name, false, named};
  source.bundled = is_bundled(name);
  copies_.push_back(keep_copy(source));
  sources_.push_back(std::move(source));
} catch (const std::system_error& error) {
  reject_plugin({file, false, named}, fmt::format("{}: cannot read the plugin: {}", file.string(),
                                                  error.code().message()));
}

void Plugins::add_entries(EntryFiles& entries) {
  std::set<std::string> files;
  for (const auto& [pattern, matched] : entries.matches)
    files.insert(matched.begin(), matched.end());
  if (files.empty()) return;
  // A plugin that was only found on the search path gives way.
  std::erase_if(sources_, [&](const Source& source) {
    if (!files.contains(source.name)) return false;
    if (!source.named && !source.bundled) return true;
    throw SpecError(source.name +
                    " is loaded as a plugin, and a `files` pattern matches it too; leave it out of "
                    "the pattern with `except`");
  });
  for (const std::string& file : files) {
    try {
      sources_.push_back(read_entry(file, files, copies_));
    } catch (const std::system_error& error) {
      entries.faults[file] = "it cannot be read: " + error.code().message();
    } catch (const SpecError& error) {
      entries.faults[file] = error.what();
    }
  }
  logs_ = std::make_shared<SharedLogs>(sources_.size());
}

void Plugins::add_data(const fs::path& plugin, const fs::path& file) try {
  const std::string contents = hash_of_file(open_to_read(file));
  for (Source& source : sources_) {
    if (source.name != plugin.native()) continue;
    source.hash = hash_of(source.hash + contents);
    source.files.push_back(file);
  }
} catch (const std::system_error& error) {
  throw SpecError(
      fmt::format("{}: cannot read the data file: {}", file.string(), error.code().message()));
}

bool is_bundled(std::string_view source_name) {
  static const std::set<std::string, std::less<>> names = [] {
    std::set<std::string, std::less<>> all;
    std::error_code absent;
    for (const fs::path& file : bundled_files()) {
      all.insert(file.string());
      all.insert(fs::canonical(file, absent).string());
    }
    return all;
  }();
  return names.contains(source_name);
}

bool built_with_tourney(const Source& source) {
  static const std::vector<std::string> names = words_of(TOURNEY_BUNDLED_PLUGINS);
  return source.bundled && std::find(names.begin(), names.end(),
                                     fs::path(source.name).stem().native()) != names.end();
}

void reject_plugin(const Source& source, const std::string& message) {
  if (source.named) throw SpecError(message);
  if (is_bundled(source.name)) throw SpecError("the bundled plugin " + message);
  print_diagnostic("passing over " + message);
}

const fs::path& tourney_program() {
  static const fs::path file = program_file().parent_path() / "tourney";
  return file;
}

std::string hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace tourney::host
