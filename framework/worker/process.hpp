#pragma once

#include <sys/types.h>

#include <optional>

#include "model/spec.hpp"
#include "os/output_relay.hpp"
#include "plugin/meter/output_capture.hpp"
#include "plugin/plugins.hpp"
#include "worker/channel.hpp"
#include "worker/shared_call_marker.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

/// For a process that ran plugins, and ended with this status of `waitpid`.
TaskFailure failure_of_ending(const TaskMarker& where, int status);
std::string hang_cause(double seconds);

/// A worker as its supervisor sees it. It dies with this object, and with the calling thread.
class WorkerProcess {
 public:
  /// It is the one of that index in a pool of `workers`.
  WorkerProcess(const Plugins& plugins, std::size_t index, std::size_t workers);
  ~WorkerProcess() { end(); }

  Channel& channel() { return *channel_; }
  OutputRelay& output() { return output_; }

  /// Call this now and then while it has work, with the time since the last call. A failure means
  /// that it has gone over the budget.
  std::optional<TaskFailure> inspect(const Budget& budget, double host_seconds, double elapsed);
  /// Ends it after its socket has closed, and says how it died.
  TaskFailure reap();

 private:
  void end();

  /// A worker with sandboxes watches their memory itself, since there may be hundreds.
  bool has_sandboxes_;
  SharedCallMarker marker_;
  OutputRelay output_;
  /// Set if the spec has `files:`.
  std::optional<OutputCapture> capture_;
  std::optional<Channel> channel_;
  pid_t pid_ = 0;
  int status_ = 0;
  std::uint64_t calls_ = 0;
  double cpu_seconds_ = 0;
  double stuck_seconds_ = 0;
};

}  // namespace tourney::host
