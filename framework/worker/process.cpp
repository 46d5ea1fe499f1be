#include "worker/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "plugin/library.hpp"
#include "worker/wire.hpp"
#include "worker/worker.hpp"

namespace tourney::host {
namespace {

std::vector<std::string> worker_command(const std::vector<Source>& sources) {
  if (std::any_of(sources.begin(), sources.end(), interpreted)) return interpreter_command(sources);
  return {tourney_program(), "worker"};
}

/// Without MPI's variables, which would tell a library in a worker that it is a rank.
std::vector<std::string> worker_environment(const std::vector<Source>& sources, int socket) {
  std::vector<std::string> variables;
  if (std::any_of(sources.begin(), sources.end(), interpreted)) variables = interpreter_variables();
  variables.push_back(fmt::format("{}={}", socket_variable, socket));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    if (variable.starts_with("OMPI_") || variable.starts_with("PMI")) continue;
    variables.emplace_back(variable);
  }
  return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// In a process group of its own, so that what a plugin forks can be ended with it. It
/// inherits no ignored or blocked signal, and both of its output streams are `output`.
pid_t spawn(std::vector<std::string> command, std::vector<std::string> environment, int output,
            const std::vector<int>& inherited) {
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
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  // The file itself may have been rebuilt since this process started.
  const char* file = command[0] == program_file() ? "/proc/self/exe" : command[0].c_str();
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, file, &actions, &attributes, pointers_to(command).data(),
                                 pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
  }
  return pid;
}

struct Vitals {
  char state = 'Z';
  double cpu_seconds = 0;
  std::uint64_t megabytes = 0;
};

/// From the fields of proc(5) that follow the command's name.
Vitals vitals_of(pid_t pid) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), line);
  std::istringstream rest(line.substr(line.rfind(')') + 1));
  const std::vector<std::string> fields(std::istream_iterator<std::string>{rest}, {});
  if (fields.size() < 22) return {};
  return {fields[0][0], (std::stod(fields[11]) + std::stod(fields[12])) / sysconf(_SC_CLK_TCK),
          std::stoull(fields[21]) * sysconf(_SC_PAGESIZE) >> 20};
}

/// The resident memory of the largest process that descends from this one. A sum would count
/// the pages that they share many times.
std::uint64_t largest_descendant_megabytes(pid_t pid) {
  std::uint64_t most = 0;
  std::error_code gone;
  std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", pid), gone);
  for (; thread != end(thread); thread.increment(gone)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) {
      most = std::max({most, vitals_of(child).megabytes, largest_descendant_megabytes(child)});
    }
  }
  return most;
}

}  // namespace

WorkerProcess::WorkerProcess(const Plugins& plugins) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot start a worker");
  channel_.emplace(Descriptor(ends[0]));
  const Descriptor theirs(ends[1]);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);

  std::vector<int> inherited{theirs.number(), marker_.descriptor()};
  for (const Descriptor& copy : plugins.copies()) inherited.push_back(copy.number());
  pid_ =
      spawn(worker_command(plugins.sources()),
            worker_environment(plugins.sources(), theirs.number()), output_.write_end(), inherited);
  channel_->post(Message::Kind::init, pack(InitMessage{marker_.descriptor(), plugins.sources()}));
}

void WorkerProcess::end() {
  if (pid_ == 0) return;
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  while (waitpid(pid_, &status_, 0) < 0 && errno == EINTR) {
  }
  pid_ = 0;
}

TaskFailure WorkerProcess::reap() {
  end();
  const TaskMarker& where = *marker_;
  if (where.over_memory_budget) return TaskFailure::at(where, TaskFailure::Kind::memory, "");
  if (where.forked_twice) {
    return TaskFailure::at(where, TaskFailure::Kind::fork, "forked a process that forked again");
  }
  if (WIFSIGNALED(status_)) {
    return TaskFailure::at(where, TaskFailure::Kind::crash,
                           fmt::format("crashed ({})", strsignal(WTERMSIG(status_))));
  }
  return TaskFailure::at(where, TaskFailure::Kind::exit,
                         fmt::format("ended the process with status {}", WEXITSTATUS(status_)));
}

std::optional<TaskFailure> WorkerProcess::inspect(const Budget& budget, double host_seconds,
                                                  double elapsed) {
  const Vitals vitals = vitals_of(pid_);
  if (vitals.state == 'Z') {
    // What a plugin has forked keeps the socket open. Its last words are still to be read.
    shutdown(channel_->descriptor(), SHUT_RD);
    return std::nullopt;
  }
  const TaskMarker& where = *marker_;
  // The worker's own watch should strike first, but sees neither its children nor, until the main
  // thread runs again, what other threads do.
  if (vitals.megabytes > budget.megabytes + 64 ||
      largest_descendant_megabytes(pid_) > budget.megabytes) {
    return TaskFailure::at(where, TaskFailure::Kind::memory, "");
  }

  // Waiting for a processor is not the plugin's time.
  const double worked = vitals.cpu_seconds - std::exchange(cpu_seconds_, vitals.cpu_seconds);
  stuck_seconds_ += vitals.state == 'R' ? std::min(worked, elapsed) : elapsed;
  if (const std::uint64_t calls = where.calls; std::exchange(calls_, calls) != calls) {
    stuck_seconds_ = 0;
  }
  const bool in_plugin = where.seat != CallMarker::host;
  const double most = in_plugin ? budget.seconds : std::max(budget.seconds, host_seconds);
  if (stuck_seconds_ <= most) return std::nullopt;
  return TaskFailure::at(where, TaskFailure::Kind::hang,
                         fmt::format("did not return within {} s (budget.seconds)", most));
}

}  // namespace tourney::host
