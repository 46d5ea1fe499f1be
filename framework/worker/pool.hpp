#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/spec.hpp"
#include "os/stopwatch.hpp"
#include "plugin/plugins.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

class WorkerProcess;

/// A packed task with its callbacks, which `job_of` in task.hpp makes. They run on the caller's
/// thread, and may submit further jobs.
struct Job {
  using Done = std::function<void(const std::optional<TaskFailure>&)>;
  enum class Place {
    idle,    ///< Waits for a worker that has nothing to do.
    behind,  ///< May wait behind a worker's job, so that the worker need not wait for the next.
    fresh    ///< Gets a worker that has run nothing yet.
  };

  std::string task;
  std::string request;
  std::function<void(std::string_view)> reply;
  Done done;
  Place place = Place::idle;
};

/// Worker processes, started as they are needed and watched for crashes, hangs and excess memory.
/// Use it from the main thread.
class Pool {
 public:
  /// `plugins` must outlive it. `jobs` 0 is one worker for each CPU that this process may use.
  explicit Pool(const Plugins& plugins, unsigned jobs = 0);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  [[nodiscard]] unsigned jobs() const { return workers_.size(); }
  [[nodiscard]] const Budget& budget() const { return budget_; }
  /// `host_seconds` is the least time allowed outside a strategy's calls, as when loading.
  void set_budget(const Budget& budget, double host_seconds = Budget{}.seconds);

  /// Starts a few workers ahead of their jobs, so that a short run does not wait for each in turn.
  void warm_up();

  std::optional<TaskFailure> perform(Job job);
  /// Performs `make(0)` to `make(count - 1)` on all the workers, and waits for them.
  void perform_all(std::size_t count, const std::function<Job(std::size_t)>& make);

  void submit(Job job);
  [[nodiscard]] std::size_t unfinished() const;
  /// Waits at most that long for something to happen, and runs the callbacks.
  void wait(double seconds);
  /// Drops every unfinished job.
  void abandon();

 private:
  struct Worker {
    std::unique_ptr<WorkerProcess> process;
    std::deque<Job> jobs;
  };
  Worker* worker_for(const Job& job);
  void dispatch();
  void read_messages(Worker& worker);
  void fail_worker(Worker& worker, TaskFailure failure);
  void inspect();

  const Plugins& plugins_;
  Budget budget_;
  double host_seconds_ = budget_.seconds;
  std::vector<Worker> workers_;
  std::deque<Job> queue_;
  Stopwatch since_inspection_;
};

}  // namespace tourney::host
