#include "plugin/outside/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <tuple>
#include <vector>

#include "os/processes.hpp"
#include "plugin/meter/meter.hpp"

namespace tourney::host {
namespace {

constexpr int inspection_milliseconds = 50;
constexpr double inspection_seconds = inspection_milliseconds / 1000.0;
/// A process that looks stuck for this long is taken to be.
constexpr double most_stuck_seconds = 0.5;

/// Never destroyed, since a child may outlive static variables.
std::vector<Child*>& living() {
  static auto* const children = new std::vector<Child*>;
  return *children;
}

/// Of a process and its descendants. It is running if any of them is.
ProcessStatus status_of_tree(pid_t pid) {
  ProcessStatus all = process_status(pid);
  for (const pid_t descendant : descendants_of(pid)) {
    const ProcessStatus one = process_status(descendant);
    if (one.state == 'R' && all.state != 'Z') all.state = 'R';
    all.cpu_seconds += one.cpu_seconds;
    all.megabytes += one.megabytes;
  }
  return all;
}

std::string first_line_of(const std::filesystem::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

}  // namespace

Child::Pipe::Pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot start a player's process");
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

Child::Child(const std::function<pid_t(const Streams&)>& start, CallMarker& marker)
    : marker_(marker),
      pid_(start({input_.reader.number(), output_.writer.number(), errors_.writer.number()})) {
  output_.writer = Descriptor();
  for (const Descriptor* own : {&input_.writer, &output_.reader, &errors_.reader}) {
    fcntl(own->number(), F_SETFL, O_NONBLOCK);
  }
  living().push_back(this);
}

Child::~Child() {
  std::erase(living(), this);
  for (const pid_t descendant : descendants_of(pid_)) kill(descendant, SIGKILL);
  kill(pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
  pass_on_errors();
}

void Child::send(std::string_view bytes) {
  outbox_ += bytes;
  flush();
}

void Child::flush() {
  const ssize_t count = write(input_.writer.number(), outbox_.data(), outbox_.size());
  if (count > 0) outbox_.erase(0, count);
}

void Child::allow(double seconds) {
  allowed_seconds_ = seconds;
  spent_seconds_ = stuck_seconds_ = 0;
  since_inspection_.lap();
}

void Child::pass_on_errors() const {
  // As much as a pipe holds.
  static std::array<char, 64 << 10> bytes;
  const ssize_t count = read(errors_.reader.number(), bytes.data(), bytes.size());
  if (count > 0) std::ignore = write(STDERR_FILENO, bytes.data(), count);
}

Child::Wait Child::receive() {
  static std::array<char, 64 << 10> bytes;
  while (true) {
    inspect_next_memory();
    if (over_memory_) return Wait::over_memory;
    if (since_inspection_.seconds() >= inspection_seconds) {
      if (const std::optional<Wait> trouble = inspect()) return *trouble;
    }
    std::array<pollfd, 3> pipes{{{output_.reader.number(), POLLIN, 0},
                                 {errors_.reader.number(), POLLIN, 0},
                                 {input_.writer.number(), POLLOUT, 0}}};
    poll(pipes.data(), outbox_.empty() ? 2 : 3, inspection_milliseconds);
    if (pipes[1].revents != 0) pass_on_errors();
    if (pipes[2].revents != 0) flush();
    if (pipes[0].revents == 0) continue;
    const ssize_t count = read(output_.reader.number(), bytes.data(), bytes.size());
    if (count == 0) return Wait::closed;
    if (count < 0) continue;
    inbox.append(bytes.data(), count);
    return Wait::received;
  }
}

std::optional<Child::Wait> Child::inspect() {
  ++marker_.calls;
  // A long gap means that everything was suspended.
  const double elapsed = std::min(since_inspection_.lap(), 4 * inspection_seconds);
  const ProcessStatus status = status_of_tree(pid_);
  if (status.megabytes > budget_megabytes) return Wait::over_memory;
  // What it has started may hold the pipe open.
  pollfd unread{output_.reader.number(), POLLIN, 0};
  if (status.state == 'Z' && poll(&unread, 1, 0) == 0) return Wait::closed;

  // Waiting for a processor is not its time. The work of short-lived processes does not show, so
  // some time always counts.
  const double worked = status.cpu_seconds - std::exchange(cpu_seconds_, status.cpu_seconds);
  spent_seconds_ += status.state == 'R' ? std::clamp(worked, elapsed / 16, elapsed) : elapsed;
  stuck_seconds_ = worked == 0 && waits_for_input() ? stuck_seconds_ + elapsed : 0;
  if (stuck_seconds_ >= most_stuck_seconds) return Wait::stuck;
  if (Meter::is_overdue(marker_, spent_seconds_, Meter::match_seconds)) return Wait::late_for_match;
  return spent_seconds_ > allowed_seconds_ ? std::optional(Wait::late) : std::nullopt;
}

/// Every thread reads a pipe or waits for a child. False where the kernel does not tell.
bool Child::waits_for_input() const {
  int unread = 0;
  if (!outbox_.empty() || ioctl(input_.reader.number(), FIONREAD, &unread) != 0 || unread > 0) {
    return false;
  }
  std::vector<pid_t> tree = descendants_of(pid_);
  tree.push_back(pid_);
  bool reads = false;
  for (const pid_t pid : tree) {
    if (first_line_of(fmt::format("/proc/{}/comm", pid)) == "bwrap") continue;
    std::error_code gone;
    std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", pid), gone);
    for (; thread != end(thread); thread.increment(gone)) {
      const std::string place = first_line_of(thread->path() / "wchan");
      if (place == "do_wait") continue;
      if (!place.ends_with("pipe_read") && place != "pipe_wait") return false;
      reads = true;
    }
  }
  return reads;
}

/// A child that answers at once is never inspected, and can take memory between its calls. So each
/// has its turn.
void Child::inspect_next_memory() {
  static Stopwatch since_last;
  static std::size_t turn = 0;
  if (since_last.seconds() < 0.02) return;
  Child& child = *living()[turn++ % living().size()];
  if (status_of_tree(child.pid_).megabytes > budget_megabytes) {
    child.over_memory_ = true;
    for (const pid_t descendant : descendants_of(child.pid_)) kill(descendant, SIGKILL);
  }
  since_last.lap();
}

std::optional<int> Child::status() {
  for (const Stopwatch clock; clock.seconds() < 1; poll(nullptr, 0, 2)) {
    ++marker_.calls;
    pass_on_errors();
    siginfo_t ended{};
    if (waitid(P_PID, pid_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0) break;
    if (ended.si_pid == 0) continue;
    return ended.si_code == CLD_EXITED ? W_EXITCODE(ended.si_status, 0) : ended.si_status;
  }
  return std::nullopt;
}

}  // namespace tourney::host
