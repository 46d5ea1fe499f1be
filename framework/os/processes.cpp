#include "os/processes.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "os/descriptor.hpp"

namespace tourney::host {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Destroys the actions.
pid_t spawn_with(posix_spawn_file_actions_t& actions, short flags, const std::string& file,
                 std::vector<std::string>& command, std::vector<std::string>& environment) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, flags | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t pid = 0;
  const int error = posix_spawnp(&pid, file.c_str(), &actions, &attributes,
                                 pointers_to(command).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
  }
  return pid;
}

}  // namespace

pid_t spawn(const std::string& file, std::vector<std::string> command,
            std::vector<std::string> environment, int output, const std::vector<int>& inherited) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // Copying a descriptor onto itself clears close-on-exec only from glibc 2.29, so go by way of 0.
  for (const int number : inherited) {
    posix_spawn_file_actions_adddup2(&actions, number, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, number);
  }
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  return spawn_with(actions, POSIX_SPAWN_SETPGROUP, file, command, environment);
}

pid_t spawn_with_only(std::vector<std::string> command, std::vector<std::string> environment,
                      const std::vector<int>& descriptors) {
  // From above the numbers that they get, so that none is overwritten before it is copied.
  std::vector<Descriptor> copies;
  copies.reserve(descriptors.size());
  for (const int number : descriptors) {
    copies.emplace_back(
        checked(fcntl(number, F_DUPFD_CLOEXEC, static_cast<int>(descriptors.size())),
                "cannot start " + command[0]));
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int number : open_descriptors()) {
    if (fcntl(number, F_GETFD) == 0) posix_spawn_file_actions_addclose(&actions, number);
  }
  for (std::size_t i = 0; i < copies.size(); ++i) {
    posix_spawn_file_actions_adddup2(&actions, copies[i].number(), static_cast<int>(i));
  }
  return spawn_with(actions, 0, command[0], command, environment);
}

std::vector<std::string> own_environment() {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) variables.emplace_back(*entry);
  return variables;
}

std::vector<int> open_descriptors() {
  std::vector<int> numbers;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    if (const int number = std::stoi(entry.path().filename()); number > STDERR_FILENO) {
      numbers.push_back(number);
    }
  }
  return numbers;
}

/// From the fields of proc(5) that follow the command's name.
ProcessStatus process_status(pid_t pid) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), line, '\0');
  std::istringstream rest(line.substr(line.rfind(')') + 1));
  const std::vector<std::string> fields(std::istream_iterator<std::string>{rest}, {});
  if (fields.size() < 22) return {};
  return {fields[0][0], (std::stod(fields[11]) + std::stod(fields[12])) / sysconf(_SC_CLK_TCK),
          std::stoull(fields[21]) * sysconf(_SC_PAGESIZE) >> 20};
}

std::vector<pid_t> descendants_of(pid_t pid) {
  std::vector<pid_t> all{pid};
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::error_code gone;
    std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", all[i]), gone);
    for (; thread != end(thread); thread.increment(gone)) {
      std::ifstream children(thread->path() / "children");
      for (pid_t child = 0; children >> child;) all.push_back(child);
    }
  }
  all.erase(all.begin());
  return all;
}

std::uint64_t largest_descendant_megabytes(pid_t pid) {
  std::uint64_t most = 0;
  for (const pid_t descendant : descendants_of(pid)) {
    most = std::max(most, process_status(descendant).megabytes);
  }
  return most;
}

}  // namespace tourney::host
