#include "run/schedule/play_task.hpp"

#include "run/schedule/range_player.hpp"
#include "worker/sandbox/mixed_entrants.hpp"
#include "worker/sandbox/sandbox.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_timed_entrants = 512;

struct PlayTask : PlayRequest {
  static constexpr const char* name = "play";
  using Reply = AssignmentResult;

  void serialize(auto& archive) {
    archive(rules, assignment, mode, time_by_strategy, entrants, seated);
  }
  void perform(WorkerContext& context, const Send<Reply>& send) const try {
    sandbox::Sandbox::seeking_blame = mode.singly;
    send(play_range(*this, context));
  } catch (const sandbox::Failure& failure) {
    if (!sandbox::MixedEntrants::set_apart(failure.source)) throw;
  }
};
const bool offered = offer_task<PlayTask>();

}  // namespace

Job play_job(const Tournament& tournament, const Assignment& assignment, PlayMode mode,
             std::function<void(AssignmentResult&&)> receive, const Pairings* other_pairings) {
  const Pairings& pairings = other_pairings != nullptr ? *other_pairings : tournament.pairings;
  const std::vector<Entrant>& entrants = *tournament.entrants;
  const MatchRange& range = assignment.range;
  PlayTask task{{tournament.rules, assignment, mode, entrants.size() > most_timed_entrants}};
  constexpr std::uint32_t none = UINT32_MAX;
  std::vector<std::uint32_t> place_in_task(entrants.size(), none);
  for (std::uint64_t i = 0; i < range.pairings; ++i) {
    for (const std::uint32_t entrant : pairings[range.first_pairing + i]) {
      if (place_in_task[entrant] == none) {
        place_in_task[entrant] = task.entrants.size();
        task.entrants.push_back(TaskEntrant::of(entrants[entrant]));
      }
      task.seated.push_back(place_in_task[entrant]);
    }
  }
  return job_of(task, std::move(receive));
}

}  // namespace tourney::host
