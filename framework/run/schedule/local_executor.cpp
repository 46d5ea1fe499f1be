#include "run/schedule/local_executor.hpp"

#include <utility>

#include "run/faults/isolation.hpp"
#include "run/schedule/play_task.hpp"

namespace tourney::host {

void LocalExecutor::give(const Assignment& assignment) {
  const auto conclude = [this](AssignmentResult&& result) {
    results_.push_back(std::move(result));
  };
  const auto reply = std::make_shared<std::optional<AssignmentResult>>();
  Job job = play_job(context_.spec.tournaments.at(assignment.range.tournament), assignment,
                     {.skip = context_.skip},
                     [reply](AssignmentResult&& result) { *reply = std::move(result); });
  job.place = Job::Place::behind;
  job.done = [=, this](const std::optional<TaskFailure>& failure) {
    if (failure) return isolate_fault(context_, assignment.range, *failure, conclude);
    conclude(std::move(reply->value()));
  };
  context_.session.pool().submit(std::move(job));
}

std::vector<AssignmentResult> LocalExecutor::collect(double seconds) {
  context_.session.pool().wait(seconds);
  return std::exchange(results_, {});
}

}  // namespace tourney::host
