#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

namespace tourney::host {

/// Starts `file` in a process group of its own, so that what it forks can be ended with it. It
/// inherits no ignored or blocked signal, and both of its output streams are `output`.
pid_t spawn(const std::string& file, std::vector<std::string> command,
            std::vector<std::string> environment, int output, const std::vector<int>& inherited);

/// Starts the program at the command's first word, in this process's group. It gets these
/// descriptors as 0, 1, 2 and so on, and no other.
pid_t spawn_with_only(std::vector<std::string> command, std::vector<std::string> environment,
                      const std::vector<int>& descriptors);

/// This process's variables, as NAME=VALUE texts.
std::vector<std::string> own_environment();

/// This process's descriptors, but for the standard streams.
std::vector<int> open_descriptors();

struct ProcessStatus {
  /// As in proc(5): R is running, and Z has ended.
  char state = 'Z';
  double cpu_seconds = 0;
  std::uint64_t megabytes = 0;
};
ProcessStatus process_status(pid_t pid);

/// Its children, their children and so on. Each comes after its parent.
std::vector<pid_t> descendants_of(pid_t pid);

/// The resident memory of the largest process that descends from this one. A sum would count
/// the pages that they share many times.
std::uint64_t largest_descendant_megabytes(pid_t pid);

}  // namespace tourney::host
