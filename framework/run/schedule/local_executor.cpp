#include "run/schedule/local_executor.hpp"

#include <utility>

#include "run/faults/isolation.hpp"
#include "run/schedule/play_task.hpp"

namespace tourney::host {

void LocalExecutor::give(const Assignment& assignment) {
  const auto conclude = [this](AssignmentResult&& outcome) {
    outcomes_.push_back(std::move(outcome));
  };
  const auto reply = std::make_shared<std::optional<AssignmentResult>>();
  Job job = play_job(context_.spec.tournaments.at(assignment.unit.tournament), assignment,
                     {.skip = context_.skip},
                     [reply](AssignmentResult&& outcome) { *reply = std::move(outcome); });
  job.place = Job::Place::behind;
  job.done = [=, this](const std::optional<TaskFailure>& failure) {
    if (failure) return isolate_fault(context_, assignment.unit, *failure, conclude);
    conclude(std::move(reply->value()));
  };
  context_.session.pool().submit(std::move(job));
}

std::vector<AssignmentResult> LocalExecutor::collect(double seconds) {
  context_.session.pool().wait(seconds);
  return std::exchange(outcomes_, {});
}

}  // namespace tourney::host
