#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "worker/context.hpp"
#include "worker/pool.hpp"
#include "worker/task_failure.hpp"
#include "worker/wire_spec.hpp"

/// A task is work that needs plugins, and so belongs in a worker. It lives in one .cpp file:
///
///     struct Census {
///       static constexpr const char* name = "census";
///       using Reply = std::uint32_t;
///       std::string source;
///       void serialize(auto& archive) { archive(source); }
///       void perform(WorkerContext& context, const Send<Reply>& send) const {
///         send(context.library(source).strategy_count);
///       }
///     };
///     const bool offered = offer_task<Census>();
///
/// It may send any number of replies, which arrive while it works. A SpecError that it throws
/// is thrown again to the caller. Any other end is a TaskFailure, after which the worker is
/// replaced.
namespace tourney::host {

template <class Reply>
using Send = std::function<void(const Reply&)>;
template <class Task>
using Receive = std::function<void(typename Task::Reply&&)>;

using Handler = void (*)(WorkerContext&, std::string_view request, const Send<std::string>& send);
bool offer_handler(const char* name, Handler handler);
/// Performs a packed task in this process.
std::optional<TaskFailure> attempt(WorkerContext& context, const std::string& name,
                                   std::string_view request, const Send<std::string>& send);

template <class Task>
bool offer_task() {
  return offer_handler(Task::name, [](WorkerContext& context, std::string_view request,
                                      const Send<std::string>& send) {
    unpack<Task>(request).perform(context,
                                  [&](const typename Task::Reply& reply) { send(pack(reply)); });
  });
}

template <class Task>
Job job_of(const Task& task, Receive<Task> receive, Job::Done done = {}) {
  return {Task::name, pack(task),
          [receive = std::move(receive)](std::string_view bytes) {
            receive(unpack<typename Task::Reply>(bytes));
          },
          std::move(done)};
}

/// Performs the task in a worker, and waits for it. For many at once see `Pool::perform_all`.
template <class Task>
std::optional<TaskFailure> perform(Pool& pool, const Task& task, Receive<Task> receive) {
  return pool.perform(job_of(task, std::move(receive)));
}

/// The same in this process and from the original files, so that a debugger can stop in a plugin.
std::optional<TaskFailure> perform_here(const Plugins& plugins, const Job& job);
template <class Task>
std::optional<TaskFailure> perform_here(const Plugins& plugins, const Task& task,
                                        Receive<Task> receive) {
  return perform_here(plugins, job_of(task, std::move(receive)));
}

}  // namespace tourney::host
