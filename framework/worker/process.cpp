#include "worker/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "os/cpus.hpp"
#include "os/processes.hpp"
#include "plugin/library.hpp"
#include "plugin/meter/meter.hpp"
#include "plugin/outside/bubblewrap.hpp"
#include "worker/wire.hpp"
#include "worker/worker.hpp"

namespace tourney::host {
namespace {

bool needs_interpreter(const std::vector<Source>& sources) {
  return std::any_of(sources.begin(), sources.end(),
                     [](const Source& source) { return interpreted(source) && !source.isolated; });
}

std::vector<std::string> worker_command(const std::vector<Source>& sources) {
  if (needs_interpreter(sources)) return interpreter_command(sources);
  return {tourney_program(), "worker"};
}

/// Without MPI's variables, which would tell a library in a worker that it is a rank.
std::vector<std::string> worker_environment(const std::vector<Source>& sources, int socket) {
  std::vector<std::string> variables;
  if (needs_interpreter(sources)) variables = interpreter_variables();
  variables.push_back(fmt::format("{}={}", socket_variable, socket));
  for (std::string& variable : own_environment()) {
    if (variable.starts_with("OMPI_") || variable.starts_with("PMI")) continue;
    variables.push_back(std::move(variable));
  }
  return variables;
}

}  // namespace

TaskFailure failure_of_ending(const TaskMarker& where, int status) {
  if (WIFSIGNALED(status)) {
    return TaskFailure::at(where, TaskFailure::Kind::crash,
                           fmt::format("crashed ({})", strsignal(WTERMSIG(status))));
  }
  return TaskFailure::at(where, TaskFailure::Kind::exit,
                         fmt::format("ended the process with status {}", WEXITSTATUS(status)));
}

std::string hang_cause(double seconds) {
  return fmt::format("did not return within {} s (budget.seconds)", seconds);
}

WorkerProcess::WorkerProcess(const Plugins& plugins, std::size_t index, std::size_t workers)
    : has_sandboxes_(has_sandboxes(plugins)) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot start a worker");
  channel_.emplace(Descriptor(ends[0]));
  const Descriptor theirs(ends[1]);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);

  std::vector<int> inherited{theirs.number(), marker_.descriptor()};
  for (const Descriptor& copy : plugins.copies()) inherited.push_back(copy.number());
  InitMessage init{marker_.descriptor(), plugins.sources()};
  init.program = tourney_program();
  if (const SharedLogs* logs = plugins.logs()) {
    inherited.push_back(init.logs = logs->descriptor());
    inherited.push_back(init.capture = capture_.emplace(*logs).descriptor());
  }
  const std::vector<std::string> command = worker_command(plugins.sources());
  // The program's file may have been rebuilt since this process started.
  pid_ =
      spawn(command[0] == program_file() ? "/proc/self/exe" : command[0], command,
            worker_environment(plugins.sources(), theirs.number()), output_.write_end(), inherited);
  // A worker and its sandboxes take turns, and waking one on another CPU costs several times more.
  if (has_sandboxes_) pin_worker(pid_, index, workers);
  channel_->post(Message::Kind::init, pack(init));
}

void WorkerProcess::end() {
  if (pid_ == 0) return;
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  while (waitpid(pid_, &status_, 0) < 0 && errno == EINTR) {
  }
  pid_ = 0;
  // What the last call printed before it crashed or hung.
  if (capture_) capture_->change_owner(OutputCapture::discarded);
}

TaskFailure WorkerProcess::reap() {
  end();
  const TaskMarker& where = *marker_;
  if (where.over_memory_budget) return TaskFailure::at(where, TaskFailure::Kind::memory, "");
  if (where.forked_twice) {
    return TaskFailure::at(where, TaskFailure::Kind::fork, "forked a process that forked again");
  }
  return failure_of_ending(where, status_);
}

std::optional<TaskFailure> WorkerProcess::inspect(const Budget& budget, double host_seconds,
                                                  double elapsed) {
  if (capture_) capture_->limit_size();
  const ProcessStatus status = process_status(pid_);
  if (status.state == 'Z') {
    // What a plugin has forked keeps the socket open. Messages already sent can still be read.
    shutdown(channel_->descriptor(), SHUT_RD);
    return std::nullopt;
  }
  const TaskMarker& where = *marker_;
  // The worker's own memory watch usually acts first, but sees neither its children nor, until the
  // main thread runs again, what other threads do.
  if (status.megabytes > budget.megabytes + 64 ||
      (!has_sandboxes_ && largest_descendant_megabytes(pid_) > budget.megabytes)) {
    return TaskFailure::at(where, TaskFailure::Kind::memory, "");
  }

  // Waiting for a processor is not the plugin's time.
  const double worked = status.cpu_seconds - std::exchange(cpu_seconds_, status.cpu_seconds);
  stuck_seconds_ += status.state == 'R' ? std::min(worked, elapsed) : elapsed;
  if (const std::uint64_t calls = where.calls; std::exchange(calls_, calls) != calls) {
    stuck_seconds_ = 0;
  }
  if (Meter::is_overdue(where, stuck_seconds_, budget.match_seconds)) {
    return TaskFailure::at(where, TaskFailure::Kind::hang,
                           Meter::over_budget_cause(budget.match_seconds));
  }
  const bool in_plugin = where.seat != CallMarker::host;
  const double most = in_plugin ? budget.seconds : std::max(budget.seconds, host_seconds);
  if (stuck_seconds_ <= most) return std::nullopt;
  return TaskFailure::at(where, TaskFailure::Kind::hang, hang_cause(most));
}

}  // namespace tourney::host
