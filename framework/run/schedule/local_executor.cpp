#include "run/schedule/local_executor.hpp"

#include <utility>

#include "run/faults/isolation.hpp"
#include "run/schedule/play_task.hpp"

namespace tourney::run {

void LocalCrew::give(const Assignment& assignment) {
  const auto conclude = [this](Outcome&& outcome) { outcomes_.push_back(std::move(outcome)); };
  const auto reply = std::make_shared<std::optional<Outcome>>();
  Job job =
      stint(venue_.spec.tournaments.at(assignment.unit.tournament), assignment,
            {.skip = venue_.skip}, [reply](Outcome&& outcome) { *reply = std::move(outcome); });
  job.place = Job::Place::behind;
  job.done = [=, this](const std::optional<Mishap>& mishap) {
    if (mishap) return inquire(venue_, assignment.unit, *mishap, conclude);
    conclude(std::move(reply->value()));
  };
  venue_.session.pool().submit(std::move(job));
}

std::vector<Outcome> LocalCrew::collect(double seconds) {
  venue_.session.pool().wait(seconds);
  return std::exchange(outcomes_, {});
}

}  // namespace tourney::run
