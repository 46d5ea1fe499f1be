#include "run/slow/slow_matches.hpp"

#include <algorithm>
#include <utility>

#include "model/slow_settings.hpp"
#include "run/faults/isolation.hpp"
#include "run/slow/slow_task.hpp"

namespace tourney::host {
namespace {

/// Open matches for each call at once. With several, a match that waits to try again leaves no call
/// unused, and the last matches of a run end together.
constexpr std::uint32_t matches_a_call = 4;
/// Bounds the request.
constexpr std::size_t most_pairings = 65536;

}  // namespace

void SlowCountsByEntrant::add(const std::map<std::string, SlowCounts>& more) {
  for (const auto& [entrant, counts] : more) {
    SlowCounts& sum = (*this)[entrant];
    sum = {sum.moves + counts.moves, sum.missed + counts.missed, sum.calls + counts.calls};
  }
}

SlowMatches::SlowMatches(const RunContext& context)
    : context_(context), any_slow_(any_slow(context.session.catalogue())) {
  if (any_slow_) open_matches_ = matches_a_call * context.session.pool().budget().slow->at_once;
}

std::vector<MatchRange> SlowMatches::withhold(std::vector<MatchRange> ranges) {
  if (!any_slow_) return ranges;
  ranges_.clear();
  matches_left_ = 0;
  std::vector<MatchRange> others;
  for (const MatchRange& range : ranges) {
    const Tournament& tournament = context_.spec.tournaments[range.tournament];
    const auto slow = [&](std::uint32_t index) { return is_slow((*tournament.entrants)[index]); };
    std::uint64_t first_other = 0;
    for (std::uint64_t i = 0; i < range.pairings; ++i) {
      const Pairing pairing = tournament.pairings[range.first_pairing + i];
      if (std::none_of(pairing.begin(), pairing.end(), slow)) continue;
      if (first_other < i) others.push_back(range.some_pairings(first_other, i));
      first_other = i + 1;
      if (ranges_.size() < most_pairings) ranges_.push_back(range.some_pairings(i, i + 1));
      matches_left_ += static_cast<double>(range.repetitions);
    }
    if (first_other < range.pairings) {
      others.push_back(range.some_pairings(first_other, range.pairings));
    }
  }
  return others;
}

bool SlowMatches::start() {
  if (ranges_.empty()) return false;
  ended_.clear();
  Job job = slow_job(context_.spec, ranges_, open_matches_, [this](SlowReply&& reply) {
    partly_played_ = reply.partly_played;
    if (reply.match) receive(std::move(*reply.match));
  });
  job.done = [this](const std::optional<TaskFailure>& failure) {
    partly_played_ = 0;
    playing_ = failure.has_value();
    if (failure) find_fault(*failure);
  };
  context_.session.pool().submit(std::move(job));
  playing_ = true;
  return true;
}

void SlowMatches::receive(AssignmentResult&& result) {
  const MatchRange& match = result.range;
  if (!ended_.emplace(match.tournament, match.first_pairing, match.first_repetition).second) {
    result.done.clear();
    result.slow.clear();
  }
  matches_left_ -= static_cast<double>(result.done.size());
  results_.push_back(std::move(result));
}

/// The match is played again alone, from its kept moves.
void SlowMatches::find_fault(TaskFailure failure) {
  const MatchRange& range = ranges_[std::min<std::size_t>(failure.pairing, ranges_.size() - 1)];
  const std::uint64_t place = std::clamp(failure.repetition, range.first_repetition,
                                         range.first_repetition + range.repetitions - 1) -
                              range.first_repetition;
  failure.pairing = 0;
  isolate_fault(context_, range.some_repetitions(place, place + 1), failure,
                [this](AssignmentResult&& result) {
                  // If nobody is to blame, the matches together may have needed too much memory.
                  // The one that was played alone is dropped here, and played again from its kept
                  // moves with the rest, where its slow moves are counted.
                  if (result.blames.empty() && open_matches_ > 1) {
                    open_matches_ /= 2;
                    result.done.clear();
                  }
                  receive(std::move(result));
                  playing_ = false;
                });
}

std::vector<AssignmentResult> SlowMatches::collect(double seconds) {
  context_.session.pool().wait(seconds);
  return std::exchange(results_, {});
}

}  // namespace tourney::host
