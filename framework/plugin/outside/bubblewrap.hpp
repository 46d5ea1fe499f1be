// The command lines that have bubblewrap make a sandbox.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "plugin/outside/child.hpp"
#include "plugin/plugins.hpp"

namespace tourney::host {

using Words = std::vector<std::string>;

/// All that a sandbox sees, besides the system's folders. Everything keeps its path.
struct SandboxView {
  struct File {
    std::filesystem::path path;
    Descriptor contents;
  };

  /// Shown read-only: an interpreter, and tourney itself.
  std::set<std::filesystem::path> shared;
  /// Shown as empty, where they lie in a folder that is shown.
  std::vector<std::string> hidden;
  /// The entrant's own, which are copied.
  std::vector<File> files;
  /// The working folder.
  std::filesystem::path folder = "/";
  /// NAME=VALUE texts, besides those that every sandbox has.
  Words variables;

  /// Adds a file with these contents, or else with its own. Throws std::system_error.
  void add_file(const std::filesystem::path& path, const std::string& contents_from = {});
  [[nodiscard]] Words environment() const;
  /// The streams, and then the files: the descriptors that `sandbox_words` expects, in order.
  [[nodiscard]] std::vector<int> descriptors(const Child::Streams& streams) const;
};

/// The words to put before a command, so that it runs in the sandbox. They end with bubblewrap's
/// last option.
Words sandbox_words(const SandboxView& view);

/// The words for a sandbox that shows only `shared`, and in which others can be made. For root it
/// also changes the user to nobody, since the kernel puts no limit on root's processes.
Words outer_sandbox_words(const SandboxView& view);

struct ResourceLimit {
  decltype(RLIMIT_NPROC) resource;
  /// As `prlimit` calls it.
  const char* name;
  std::uint64_t most;
};
std::vector<ResourceLimit> sandbox_limits();

/// Starts the command in a sandbox of its own, under those limits.
pid_t start_in_sandbox(const SandboxView& view, const Words& command,
                       const Child::Streams& streams);

bool has_sandboxes(const Plugins& plugins);

/// Has `Plugins::isolate` hide this folder too.
inline std::filesystem::path results_folder;

/// Makes one sandbox, and throws SpecError with the cause if this machine cannot.
void require_sandboxes();

}  // namespace tourney::host
