#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "os/descriptor.hpp"

namespace tourney::host {

class SharedLogs;
struct EntryFiles;
struct Program;

/// Where some strategies come from.
struct Source {
  /// A plugin's canonical path, or a provided id such as `axelrod:EvolvedANN`.
  std::string name;
  bool provided = false;
  /// Whether the user named it. Otherwise it was only found.
  bool named = false;
  /// Where this process and its workers read the private copy of the file, and its hash.
  std::string copy{};
  std::string hash{};
  /// As the supervisor found it, since a worker in an interpreter does not know where tourney is.
  bool bundled = false;
  /// For a `command:` entrant, which has no copy: its words, and the folder in which it runs.
  std::vector<std::string> command{};
  std::string folder{};
  /// Other files of its own: those under `data:`, and those that a command's words name.
  std::vector<std::string> files{};
  /// Whether it runs in a sandbox, and the folders that this hides even if they are the system's.
  bool isolated = false;
  std::vector<std::string> hidden{};
  /// Whether `files:` entered it. It then plays one strategy, and a fault in loading disqualifies
  /// it.
  bool entry = false;
  /// The `python_snapshot` of a Python entry, which has no copy and so takes no descriptor.
  std::string text{};

  void serialize(auto& archive) {
    archive(name, provided, named, copy, hash, bundled, command, folder, files, isolated, hidden);
    archive(entry, text);
  }
};

/// Plugins as they were when the command began. The copies are in memory, so a rebuild cannot
/// touch them and a killed run leaves none behind.
class Plugins {
 public:
  /// The files and ids given and, with `search`, those in TOURNEY_PLUGIN_PATH and the bundled
  /// ones. Throws SpecError if a file that was given, or a bundled one, cannot be read.
  explicit Plugins(const std::vector<std::filesystem::path>& files = {},
                   const std::vector<std::string>& provided_ids = {}, bool search = true);

  /// Has the contents of a data file count in a plugin's hash. Call it before any worker starts.
  void add_data(const std::filesystem::path& plugin, const std::filesystem::path& file);
  /// Adds a `command:` entrant's program. Call it before any worker starts.
  void add_program(const Program& program);
  /// Adds the files that `files:` matched, and notes a fault for each that cannot be read. Call it
  /// before any worker starts, and after the other sources have been added.
  void add_entries(EntryFiles& entries);
  /// Puts every source so far in a sandbox, but for bundled and provided ones. Throws SpecError if
  /// this machine can make none. Call it before any worker starts.
  void isolate(const std::vector<std::filesystem::path>& hidden);

  [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
  [[nodiscard]] const std::vector<Descriptor>& copies() const { return copies_; }
  /// What each source has printed, and its time. Null without entries.
  [[nodiscard]] SharedLogs* logs() const { return logs_.get(); }

 private:
  void add(const std::filesystem::path& file, bool named);

  std::vector<Source> sources_;
  std::vector<Descriptor> copies_;
  std::shared_ptr<SharedLogs> logs_;
};

/// Whether the plugin of that canonical path is in the folder of bundled plugins. Only a supervisor
/// can tell; a worker reads `Source::bundled` or `TaskEntrant::bundled`.
bool is_bundled(std::string_view source_name);
/// Whether it is bundled, and is not a library that somebody has added to that folder.
bool built_with_tourney(const Source& source);

/// For a source that will not load. Throws SpecError if the user named it or it is bundled, since
/// a tag would silently lose members. Any other is passed over with a warning.
void reject_plugin(const Source& source, const std::string& message);

/// The program that workers run, and beside which the bundled plugins are: the `tourney` in the
/// folder of the running program.
const std::filesystem::path& tourney_program();

/// The folder that holds a tourney program's `bin`, `lib` and `share`.
inline std::filesystem::path install_prefix(
    const std::filesystem::path& program = tourney_program()) {
  return program.parent_path().parent_path();
}

/// 128 bits in hexadecimal, as `xxh128sum` prints them.
std::string hash_of(std::string_view bytes);

}  // namespace tourney::host
